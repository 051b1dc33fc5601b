"""The end of a game: the hands turned up, and the count."""
