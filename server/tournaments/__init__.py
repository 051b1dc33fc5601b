"""Tournaments on the server: their desks, cards, scorekeepers and online matches."""
