"""Builds the offline web app from installed files alone, and serves it."""
