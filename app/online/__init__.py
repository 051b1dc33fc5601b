"""Talking to a Bones server."""
