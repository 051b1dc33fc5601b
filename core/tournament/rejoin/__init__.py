"""Merging a desk's copy that carried on without the server."""
