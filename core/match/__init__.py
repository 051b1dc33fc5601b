"""The rules of a match, from the tiles to the record."""
