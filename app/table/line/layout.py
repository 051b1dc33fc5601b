"""Where each tile of the line lies: a pure function of the plays and the length of a row.

One half-tile is 1, x runs right and y down, and the first tile is centred on (0, 0). Every
coordinate is a multiple of 0.5, so the floats are exact.

End 0 sets off to the right and snakes up the table. End 1 is worked out in just the same way and
then given a half turn, so it sets off left and snakes down, and neither need know of the other.
A tile is only laid where the end can still get away afterwards, whatever tiles follow.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

from core.match.events import Bend, Play
from core.match.tiles import Tile

# Tiles that are not neighbours in the line keep this far apart, or they would read as joined.
_GAP = 0.5
# From one row's middle to the next: doubles in both rows still leave a half-tile of felt.
_ROW_PITCH = 3
# How many non-doubles an end may need to get away. Each one more multiplies the search.
_LOOKAHEAD = 3


@dataclass(frozen=True, slots=True)
class Box:
    """By its top-left corner."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Laid:
    box: Box
    first: int
    """The number on the left half, or on the top half of an upright tile."""
    second: int


@dataclass(frozen=True)
class Line:
    tiles: tuple[Laid, ...]
    """In the order played."""
    slots: tuple[Box, ...]
    """Where a non-double would lie on end 0 and on end 1, with no chosen turn."""
    bounds: Box
    """Around the tiles and the slots."""


def lay_out(plays: tuple[Play, ...], row_length: int) -> Line:
    """The line for a game's moves without the passes. A turn that has no room is ignored."""
    return _table(plays, row_length).line if plays else Line((), (), Box(0, 0, 0, 0))


def offered_bends(plays: tuple[Play, ...], play: Play, row_length: int) -> tuple[Bend, ...]:
    """The turns that move the next play from where it would lie anyway, and can't shut its end in.

    A double has none, since it lies across the tile before it.
    """
    if not plays or play.tile.is_double:
        return ()
    arm = _table(plays, row_length).arms[play.end or 0]
    return tuple(bend for bend in Bend if _chosen(arm, bend))


# Left, top, right and bottom.
_Rect: TypeAlias = tuple[float, float, float, float]

# The other end's half of the table: all below the middle row, and that row's left side.
_OTHER_HALF: tuple[_Rect, ...] = ((-inf, 1 + _GAP, inf, inf), (-inf, -1, 0, inf))


class _Tip(NamedTuple):
    """An end's last tile: the middle of its open half, or of a double, and the way that it heads."""

    x: float
    y: float
    dx: int
    dy: int
    double: bool = False

    @property
    def rect(self) -> _Rect:
        x, y, dx, dy, double = self
        if double:
            across, down = (0.5, 1.0) if dx else (1.0, 0.5)
        else:
            across, down = (1.0, 0.5) if dx else (0.5, 1.0)
            x, y = x - dx / 2, y - dy / 2
        return x - across, y - down, x + across, y + down

    def crossed(self) -> _Tip:
        return _Tip(self.x + self.dx, self.y + self.dy, self.dx, self.dy, double=True)

    def straight(self) -> _Tip:
        return _Tip(self.x + 2 * self.dx, self.y + 2 * self.dy, self.dx, self.dy)

    def turned(self, bend: Bend) -> tuple[_Tip, ...]:
        """A corner is made off the tip of a double; otherwise beside the open half, or beyond it."""
        dx, dy = (self.dy, -self.dx) if bend is Bend.LEFT else (-self.dy, self.dx)
        if self.double:
            return (_Tip(self.x + 2.5 * dx, self.y + 2.5 * dy, dx, dy),)
        beside = _Tip(self.x + 2 * dx, self.y + 2 * dy, dx, dy)
        beyond = _Tip(self.x + self.dx + dx, self.y + self.dy + dy, dx, dy)
        return beside, beyond

    def ways_on(self) -> list[_Tip]:
        """Each place for a next non-double, those that head up the table first."""
        ways = (self.straight(), *self.turned(Bend.LEFT), *self.turned(Bend.RIGHT))
        return sorted(ways, key=lambda way: way.dy)


class _Arm(NamedTuple):
    """One end's part of the line, as if it were end 0."""

    tip: _Tip
    behind: tuple[_Rect, ...]
    """What the next tile must keep clear of: the sides, the other half, and each tile but the last."""
    row: float
    """The y from which the distance to the next row is measured."""
    slot: _Tip


class _Table(NamedTuple):
    line: Line
    arms: tuple[_Arm, _Arm]


def _is_clear(rect: _Rect, obstacles: tuple[_Rect, ...]) -> bool:
    left, top, right, bottom = rect
    left, top, right, bottom = left - _GAP, top - _GAP, right + _GAP, bottom + _GAP
    for its_left, its_top, its_right, its_bottom in obstacles:
        if top < its_bottom and its_top < bottom and left < its_right and its_left < right:
            return False
    return True


def _is_safe(new: _Tip, last: _Tip, behind: tuple[_Rect, ...], lookahead: int = _LOOKAHEAD) -> bool:
    """Whether `new` fits after `last`, and the end can then get away whatever is played.

    It has got away once it heads up an empty lane as wide as a double, for the table has no top.
    So a safe tile always has a safe next one, of either kind.
    """
    if not _is_clear(new.rect, behind):
        return False
    behind = (last.rect, *behind)
    if new.dy < 0 and _is_clear((new.x - 1, -inf, new.x + 1, new.y - 0.5), behind):
        return True
    return (
        lookahead > 0
        # Two doubles never meet.
        and (new.double or _is_safe(new.crossed(), new, behind, lookahead))
        and any(_is_safe(way, new, behind, lookahead - 1) for way in new.ways_on())
    )


def _preferred(tip: _Tip, row: float) -> Iterator[_Tip]:
    """Places for a non-double, best first: along a row to its end, then up and back across the table."""
    if tip.dy:
        inwards = Bend.LEFT if tip.x * tip.dy < 0 else Bend.RIGHT
        yield from (way for way in tip.turned(inwards) if abs(way.y - row) >= _ROW_PITCH)
    yield tip.straight()
    yield from tip.ways_on()


def _arm(tip: _Tip, behind: tuple[_Rect, ...], row: float) -> _Arm:
    slot = next(way for way in _preferred(tip, row) if _is_safe(way, tip, behind))
    return _Arm(tip, behind, row, slot)


def _chosen(arm: _Arm, bend: Bend) -> _Tip | None:
    """Where this turn puts a non-double, if it is on offer."""
    ways = arm.tip.turned(bend)
    if arm.slot in ways:
        return None
    return next((way for way in ways if _is_safe(way, arm.tip, arm.behind)), None)


def _extended(arm: _Arm, play: Play) -> _Arm:
    tip, row = arm.slot, arm.row
    if play.tile.is_double:
        tip = arm.tip.crossed()
    elif play.bend and (turned := _chosen(arm, play.bend)):
        # A chosen turn runs on for a tile more, so that the next player may turn either way.
        tip, row = turned, row + turned.dy
    return _arm(tip, (arm.tip.rect, *arm.behind), tip.y if tip.dx else row)


def _box(tip: _Tip, end: int) -> Box:
    left, top, right, bottom = tip.rect
    x, y = (-right, -bottom) if end else (left, top)
    return Box(x, y, right - left, bottom - top)


def _around(boxes: list[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return Box(x, y, right - x, bottom - y)


def _set_out(tiles: tuple[Laid, ...], arms: tuple[_Arm, _Arm]) -> _Table:
    slots = tuple(_box(arm.slot, end) for end, arm in enumerate(arms))
    return _Table(Line(tiles, slots, _around([*slots, *(laid.box for laid in tiles)])), arms)


def _opened(tile: Tile, row_length: int) -> _Table:
    tip = _Tip(0 if tile.is_double else 0.5, 0, 1, 0, tile.is_double)
    side = row_length / 2 + _GAP
    arm = _arm(tip, ((side, -inf, inf, inf), (-inf, -inf, -side, inf), *_OTHER_HALF), 0)
    return _set_out((Laid(_box(tip, 0), tile.low, tile.high),), (arm, arm))


# Each line is built on the one before it, so a tap costs one tile. This holds several whole games.
@lru_cache(maxsize=1024)
def _table(plays: tuple[Play, ...], row_length: int) -> _Table:
    play = plays[-1]
    if len(plays) == 1:
        return _opened(play.tile, row_length)
    if play.on is None or play.end is None:
        raise ValueError("Each play after the first needs its `on` and `end`")
    line, arms = _table(plays[:-1], row_length)
    arm = _extended(arms[play.end], play)
    halves = (play.on, play.tile.other(play.on))
    heads_right_or_down = (arm.tip.dx + arm.tip.dy > 0) == (play.end == 0)
    first, second = halves if heads_right_or_down else halves[::-1]
    laid = Laid(_box(arm.tip, play.end), first, second)
    return _set_out((*line.tiles, laid), (arms[0], arm) if play.end else (arm, arms[1]))
