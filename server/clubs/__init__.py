"""Clubs: a meeting point for their members' devices, and a spare copy of their documents."""
