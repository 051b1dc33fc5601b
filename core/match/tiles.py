"""Tiles, their notation and the sets that they come in."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from core.codec.shapes import misfit
from core.errors import N_


class Tile(NamedTuple):
    """A domino, higher half first.

    >>> tile = Tile.of(4, 9)
    >>> str(tile), tile.pips, tile.other(9)
    ('9-4', 13, 4)
    """

    high: int
    low: int

    @staticmethod
    def of(one: int, other: int) -> Tile:
        return Tile(one, other) if one >= other else Tile(other, one)

    @staticmethod
    def parse(text: str) -> Tile:
        """Read "9-4" or "4-9". Anything else is a ValueError."""
        halves = text.split("-")
        if len(halves) != 2 or not all(h.isascii() and h.isdigit() and len(h) <= 2 for h in halves):
            raise ValueError(text)
        return Tile.of(int(halves[0]), int(halves[1]))

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    @staticmethod
    def from_json(value: object) -> Tile:
        try:
            return Tile.parse(value if isinstance(value, str) else "")
        except ValueError:
            raise misfit(value, N_('a tile such as "9-4"')) from None

    @cache  # noqa: B019 - there are few tiles
    def to_json(self) -> str:
        return str(self)

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def rank(self) -> tuple[int, int]:
        """Order in the opening draw: more pips, then the higher half."""
        return self.pips, self.high

    def other(self, half: int) -> int:
        return self.pips - half


Hand: TypeAlias = tuple[Tile, ...]


@cache
def full_set(highest: int) -> Hand:
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))


def count_pips(tiles: Iterable[Tile]) -> int:
    return sum(high + low for high, low in tiles)


def highest_opening(tiles: Iterable[Tile]) -> Tile:
    """The highest double, or with no double the highest tile."""
    return max(tiles, key=lambda tile: (tile.is_double, tile.rank))
