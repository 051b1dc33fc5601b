"""A first lesson: two prepared games at the real table."""
