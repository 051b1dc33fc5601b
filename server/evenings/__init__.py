"""A club's evening on the server: what its TV shows, and which phone keeps each table's score."""
