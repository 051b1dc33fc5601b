"""Online tables, and watching a live score."""
