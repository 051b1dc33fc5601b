"""Club night, the ladder and the shared club."""
