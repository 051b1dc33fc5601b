"""Club night's screens."""
