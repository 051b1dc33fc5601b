"""Faults that the person running `bones` can put right."""


class SetupError(Exception):
    """Shown as one plain message, with no traceback."""
