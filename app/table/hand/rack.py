"""How large a hand's tiles can be."""

from __future__ import annotations

import math
from dataclasses import dataclass

FINGER = 44
GAP = 4
# A smaller hand keeps this size, so that its tiles aren't drawn again after each play.
_SIZED_FOR_AT_LEAST = 7
_LARGEST_HALF = 76


@dataclass(frozen=True)
class Rack:
    """Upright tiles in one or two rows, each with room to rise."""

    half: float
    cell_width: float
    rows: int

    @staticmethod
    def fitting(tiles: int, width: float, most_height: float) -> Rack:
        """One row where each tile can be a finger wide, which leaves the line more room; else two."""
        tiles = max(tiles, min(_SIZED_FOR_AT_LEAST, int(width // FINGER)), 1)
        rows = 1 if width / tiles >= FINGER else 2
        cell = width // math.ceil(tiles / rows)
        half = max(12, min(cell - GAP, most_height / rows // 2.2, _LARGEST_HALF))
        return Rack(half, min(cell, max(FINGER, round(half * 1.1) + GAP)), rows)

    @property
    def rise(self) -> float:
        return round(self.half / 5)

    @property
    def row_height(self) -> float:
        return 2 * self.half + self.rise

    @property
    def height(self) -> float:
        return self.rows * (self.row_height + GAP)
