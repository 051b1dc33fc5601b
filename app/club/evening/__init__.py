"""An evening's screens."""
