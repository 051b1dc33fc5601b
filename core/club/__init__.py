"""A club: its players, its evenings and its ladder."""
