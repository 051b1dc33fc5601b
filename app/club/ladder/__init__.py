"""The ladder and what is behind it: players, seasons, and the club's matches and tournaments."""
