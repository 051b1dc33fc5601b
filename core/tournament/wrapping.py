"""Fits a name to a box of the drawn bracket, since SVG text neither wraps nor ends in an ellipsis."""

import unicodedata
from typing import NamedTuple

_SMALL = 0.8
"""As `.small` in pages.css."""


class Fitted(NamedTuple):
    text: str
    small: bool


def fit(name: str, ems: float) -> Fitted:
    """
    >>> [tuple(fit(name, 6)) for name in ("Ana & Cruz", "Los Tiburones", "Los Tiburones del Caribe")]
    [('Ana & Cruz', False), ('Los Tiburones', True), ('Los Tiburone…', True)]
    """
    widths = [_width(letter) for letter in name]
    if sum(widths) <= ems / _SMALL:
        return Fitted(name, sum(widths) > ems)
    room, kept = ems / _SMALL - 0.8, 0
    while (room := room - widths[kept]) >= 0:
        kept += 1
    return Fitted(name[:kept].rstrip() + "…", True)


def _width(letter: str) -> float:
    """In ems, for a bold sans-serif face."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in "MWmw@" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in " iíjlftrI.,:;'!-":
        return 0.31
    return 0.72 if letter.isupper() or letter == "&" else 0.58
