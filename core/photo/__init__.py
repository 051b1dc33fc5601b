"""Counts the pips in a photo. It needs NumPy, so only that job imports it."""
