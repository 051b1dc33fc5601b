"""Teams from a typed, pasted or opened list."""
