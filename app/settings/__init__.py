"""The settings screen and the rules page."""
