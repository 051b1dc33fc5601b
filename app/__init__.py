"""The Flet client."""
