"""Counting a hand from photos of it."""
