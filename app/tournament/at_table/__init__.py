"""A tournament on the phone at one of its tables."""
