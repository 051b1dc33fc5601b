"""A finished game, stepped through and reviewed."""
