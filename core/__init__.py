"""The rules of Bones. Standard library only: no I/O, clock or global randomness."""
