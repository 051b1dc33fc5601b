"""Which part of the table is in view. It stands still for as long as the whole line fits."""

from __future__ import annotations

from dataclasses import dataclass

from app.table.line.layout import Box, Laid, Way, lay_out
from core.match.events import Play

_LARGEST_HALF = 72


@dataclass(frozen=True)
class FittedLine:
    tiles: tuple[Laid, ...]
    slots: tuple[Box, ...]
    half: float
    """Pixels to a table unit."""
    x: float
    y: float
    """The pixel at which the table's (0, 0) lies."""
    upright: bool
    """The table is seen a quarter turn round, so that its rows run down a tall screen."""

    def middle_of(self, box: Box) -> tuple[float, float]:
        return self.x + (box.x + box.width / 2) * self.half, self.y + (box.y + box.height / 2) * self.half

    def as_seen(self, way: Way) -> Way:
        dx, dy = way.heading
        return Way(way.bend, _quarter_turn(way.box), (-dy, dx)) if self.upright else way


def fit_line(plays: tuple[Play, ...], area: Box, *, upright: bool) -> FittedLine:
    line, largest = lay_out(plays), min(_LARGEST_HALF, min(area.width, area.height) / 5)
    half, seen = largest, Box(0, 0, 0, 0)
    for box in map(_quarter_turn, line.bounds) if upright else line.bounds:
        if not _holds(seen, box):
            half = max(1, min(largest, area.width / box.width, area.height / box.height))
            width, height = area.width / half, area.height / half
            seen = Box(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height)
    return FittedLine(
        tuple(map(_turned, line.tiles)) if upright else line.tiles,
        tuple(map(_quarter_turn, line.slots)) if upright else line.slots,
        half,
        area.x - seen.x * half,
        area.y - seen.y * half,
        upright,
    )


def _holds(outer: Box, inner: Box) -> bool:
    left, top = inner.x - outer.x, inner.y - outer.y
    return min(left, top, outer.width - inner.width - left, outer.height - inner.height - top) > -0.001


def _quarter_turn(box: Box) -> Box:
    """Clockwise."""
    return Box(-box.y - box.height, box.x, box.height, box.width)


def _turned(laid: Laid) -> Laid:
    """The left half comes to the top, and the top half to the right."""
    halves = (laid.first, laid.second) if laid.box.width > laid.box.height else (laid.second, laid.first)
    return Laid(_quarter_turn(laid.box), *halves)
