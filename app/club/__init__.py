"""Evenings, the ladder and the shared club."""
