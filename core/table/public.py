"""The codes and limits of online tables."""

from __future__ import annotations

CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"
"""No two look alike, in either letter case."""
CODE_LENGTH = 6
MAX_NAME = 24
TIMERS = range(10, 601)
REACTIONS = ("well_played", "thanks", "wow", "sorry", "good_game")
NUDGE = "nudge"
"""Sent like a reaction, and meant for whoever the table is waiting for."""
MAX_LATECOMERS = 3


def tidy_code(typed: str) -> str:
    """
    >>> tidy_code(" ac3-K9x ")
    'AC3K9X'
    """
    return "".join(filter(str.isalnum, typed.upper()))
