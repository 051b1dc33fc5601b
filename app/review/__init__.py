"""Reviewing a finished game."""
