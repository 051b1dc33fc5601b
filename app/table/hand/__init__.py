"""A player's own tiles, and what they can do with them."""
