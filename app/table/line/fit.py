"""Lays the line in rows of the length that makes its tiles largest on this felt."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from app.table.line.layout import Box, Laid, lay_out
from core.match.events import Play

ROW_LENGTHS = (9, 11, 13, 15, 19, 23, 27)
_LARGEST_HALF = 72
# Laying the line again makes a player look for its ends again, so it must gain this much.
_WORTH_LAYING_AGAIN = 1.18


class Rows(NamedTuple):
    length: int
    """In half-tiles."""
    upright: bool
    """They run down the screen."""


@dataclass(frozen=True)
class FittedLine:
    tiles: tuple[Laid, ...]
    slots: tuple[Box, ...]
    half: float
    """Pixels to a table unit."""
    x: float
    y: float
    """The pixel at which the table's (0, 0) lies."""

    def middle_of(self, box: Box) -> tuple[float, float]:
        return self.x + (box.x + box.width / 2) * self.half, self.y + (box.y + box.height / 2) * self.half


class LineFitter:
    """Keeps to the rows that it chose last, until others are much better."""

    def __init__(self) -> None:
        self.rows: Rows | None = None

    def fit(self, plays: tuple[Play, ...], area: Box) -> FittedLine:
        largest = min(_LARGEST_HALF, min(area.width, area.height) / 5)

        lines = {length: lay_out(plays, length) for length in ROW_LENGTHS}

        def bounds(rows: Rows) -> Box:
            box = lines[rows.length].bounds
            return _quarter_turn(box) if rows.upright else box

        def half(rows: Rows) -> float:
            box = bounds(rows)
            return max(1, min(largest, area.width / box.width, area.height / box.height))

        if self.rows is None or len(plays) == 1:
            length = min(ROW_LENGTHS, key=lambda each: abs(each * largest - max(area.width, area.height)))
            self.rows = Rows(length, area.height > area.width)
        best = max((Rows(length, upright) for length in ROW_LENGTHS for upright in (False, True)), key=half)
        if half(best) > _WORTH_LAYING_AGAIN * half(self.rows):
            self.rows = best

        line, box, size = lines[self.rows.length], bounds(self.rows), half(self.rows)
        return FittedLine(
            tuple(map(_turned, line.tiles)) if self.rows.upright else line.tiles,
            tuple(map(_quarter_turn, line.slots)) if self.rows.upright else line.slots,
            size,
            area.x + area.width / 2 - (box.x + box.width / 2) * size,
            area.y + area.height / 2 - (box.y + box.height / 2) * size,
        )


def _quarter_turn(box: Box) -> Box:
    """Clockwise."""
    return Box(-box.y - box.height, box.x, box.height, box.width)


def _turned(laid: Laid) -> Laid:
    """The left half comes to the top, and the top half to the right."""
    halves = (laid.first, laid.second) if laid.box.width > laid.box.height else (laid.second, laid.first)
    return Laid(_quarter_turn(laid.box), *halves)
