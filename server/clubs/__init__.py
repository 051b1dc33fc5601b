"""Shared clubs: copies of the finished matches on their members’ devices, for one ladder."""
