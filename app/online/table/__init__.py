"""At an online table, from its lobby to the rematch."""
