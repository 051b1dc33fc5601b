"""How much room a name takes in the drawn bracket, whose boxes are sized before any text is set."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from math import ceil


@lru_cache(maxsize=2048)
def width_of(text: str) -> float:
    """In ems, for a wide sans-serif face, so that the name fits in whichever one a TV has."""
    return sum(map(_width, text))


def line_count(name: str, ems: float) -> int:
    """
    >>> [line_count(name, 8) for name in ("Ana & Cruz", "Los Tiburones del Caribe", "W" * 20)]
    [1, 2, 3]
    """
    lines, used = 0, ems
    for width in map(width_of, name.split(" ")):
        if (used := used + _width(" ") + width) > ems:
            # A word longer than a line is broken, and may leave a letter's width unused on each.
            lines += 1 if width <= ems else ceil(width / (ems - 1))
            used = width
    return lines


def _width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in "MWmw@%":
        return 1
    if letter in " iíjlI.,:;'’!":
        return 0.32
    if letter in "ftr()-":
        return 0.42
    if letter > "\u2000":
        return 1.3
    return 0.78 if letter.isupper() or letter in "&+=<>#" or letter > "\u024f" else 0.63
