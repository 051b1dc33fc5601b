"""Where each tile of the line lies. It depends on the plays alone, so a tile never moves, on any device.

One half-tile is 1, x runs right and y down, and the first tile is centred on (0, 0). Every coordinate is a
multiple of 0.5, so the floats are exact. The table has no edges: left alone, the line winds in rows, end 0
upwards and end 1 downwards, and players may turn it anywhere.

Each end keeps room that the other leaves alone, enough to reach open table whatever tiles follow.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

from core.match.events import Bend, Play
from core.match.tiles import Tile

# Tiles that aren't neighbours keep this far apart, or they would read as joined. A chosen turn may touch.
_GAP = 0.5
# A row turns once it would pass this far from the middle.
_ROW_REACH = 8
# From one row's middle to the next: doubles in both rows still leave a half-tile of felt.
_ROW_PITCH = 3
# An end that needs more tiles than this to reach open table counts as shut in.
_LOOKAHEAD = 5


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
    bounds: tuple[Box, ...]
    """Around the tiles and the slots, as they were after each play."""


class Way(NamedTuple):
    """One way in which the next tile can be laid."""

    bend: Bend | None
    box: Box
    heading: tuple[int, int]


def lay_out(plays: tuple[Play, ...]) -> Line:
    """The line for a game's moves without the passes. A turn that has no room is ignored."""
    return _table(plays).line if plays else Line((), (), ())


def open_ways(plays: tuple[Play, ...], play: Play) -> tuple[Way, ...]:
    """Each turn that has room, and no turn unless the line turns here by itself."""
    table, end, double = _table(plays), play.end or 0, play.tile.is_double
    arm = table.arms[end]
    places = {bend: turn[end].tip for bend in Bend if (turn := _turned(table, end, bend, double))}
    plain = {} if arm.room.slot(double) in places.values() else {None: arm.room.slot(double)}
    return tuple(Way(bend, _box(tip), (tip.dx, tip.dy)) for bend, tip in [*plain.items(), *places.items()])


# Left, top, right and bottom.
_Rect: TypeAlias = tuple[float, float, float, float]
_Rects: TypeAlias = tuple[_Rect, ...]


class _Tip(NamedTuple):
    """An end's last tile: the middle of its open half, or of a crossed double, and the way that it heads."""

    x: float
    y: float
    dx: int
    dy: int
    double: bool = False
    crossed: bool = False

    @property
    def rect(self) -> _Rect:
        x, y, dx, dy, _double, crossed = self
        across, down = (1.0, 0.5) if bool(dx) != crossed else (0.5, 1.0)
        if not crossed:
            x, y = x - dx / 2, y - dy / 2
        return x - across, y - down, x + across, y + down

    @property
    def lane(self) -> _Rect:
        """All that lies ahead, as wide as a double."""
        x, y, dx, dy, *_kind = self
        if dx:
            return (x + 0.5, y - 1, inf, y + 1) if dx > 0 else (-inf, y - 1, x - 0.5, y + 1)
        return (x - 1, y + 0.5, x + 1, inf) if dy > 0 else (x - 1, -inf, x + 1, y - 0.5)

    def ahead(self, double: bool) -> _Tip:
        step = 1 if double else 2
        return _Tip(self.x + step * self.dx, self.y + step * self.dy, self.dx, self.dy, double, double)

    def turned(self, bend: Bend, double: bool) -> tuple[_Tip, ...]:
        """A corner is made beside the open half, or else beyond it."""
        dx, dy = (self.dy, -self.dx) if bend is Bend.LEFT else (-self.dy, self.dx)
        if self.crossed:
            off_its_tip = _Tip(self.x + 2.5 * dx, self.y + 2.5 * dy, dx, dy)
            return off_its_tip, _Tip(self.x + self.dx + 1.5 * dx, self.y + self.dy + 1.5 * dy, dx, dy)
        beside = _Tip(self.x + 2 * dx, self.y + 2 * dy, dx, dy, double)
        beyond = _Tip(self.x + self.dx + dx, self.y + self.dy + dy, dx, dy, double)
        return (beyond, beside) if double else (beside, beyond)

    def ways_on(self, double: bool) -> tuple[_Tip, ...]:
        return self.ahead(double), *self.turned(Bend.LEFT, double), *self.turned(Bend.RIGHT, double)


class _Room(NamedTuple):
    """Where an end's next tile goes, and all that the end needs to get away from there."""

    single: _Tip
    double: _Tip
    kept: _Rects

    def slot(self, double: bool) -> _Tip:
        return self.double if double else self.single


class _Path(NamedTuple):
    """One end, before its room is found."""

    tip: _Tip
    row: float
    """The y from which the distance to the next row is measured."""
    outwards: int
    """Up the table or down it."""


class _Arm(NamedTuple):
    tip: _Tip
    path: _Path
    room: _Room


class _Table(NamedTuple):
    line: Line
    rects: _Rects
    arms: tuple[_Arm, _Arm]


def _is_clear(rect: _Rect, obstacles: _Rects, gap: float = _GAP) -> bool:
    left, top, right, bottom = rect
    left, top, right, bottom = left - gap, top - gap, right + gap, bottom + gap
    for its_left, its_top, its_right, its_bottom in obstacles:
        if top < its_bottom and its_top < bottom and left < its_right and its_left < right:
            return False
    return True


def _escape(tip: _Tip, obstacles: _Rects, depth: int, outwards: int) -> _Rects | None:
    """The room in which an end gets to an empty lane with `depth` more tiles, whether doubles come or not."""
    if _is_clear(tip.lane, obstacles):
        return (tip.lane,)
    kept: _Rects = ()
    for double in (False,) if tip.double else (False, True):  # Two doubles never meet.
        ways = sorted(tip.ways_on(double), key=lambda way: -way.dy * outwards) if depth else ()
        if not (found := _first_safe(ways, tip, obstacles, depth - 1, outwards, hurry=True)):
            return None
        kept += found[1]
    return kept


def _first_safe(
    ways: Iterable[_Tip], last: _Tip, obstacles: _Rects, depth: int, outwards: int, *, hurry: bool = False
) -> tuple[_Tip, _Rects] | None:
    """In a `hurry`, a way that is out at once comes first, which keeps the least room."""
    fitting, behind = [way for way in ways if _is_clear(way.rect, obstacles)], (last.rect, *obstacles)
    for most in (0, depth) if hurry and depth > 0 else (depth,):
        for way in fitting:
            if kept := _escape(way, behind, most, outwards):
                return way, (way.rect, *kept)
    return None


def _preferred(path: _Path, double: bool) -> Iterator[_Tip]:
    """Best first: along a row to its end, then outwards, and back across the table."""
    tip, ahead = path.tip, path.tip.ahead(double)
    if tip.dy and not double:
        inwards = Bend.LEFT if tip.x * tip.dy < 0 else Bend.RIGHT
        yield from (way for way in tip.turned(inwards, double) if abs(way.y - path.row) >= _ROW_PITCH)
    if double or ahead.x * tip.dx <= _ROW_REACH:
        yield ahead
    yield from sorted(tip.ways_on(double), key=lambda way: -way.dy * path.outwards)


def _arm(path: _Path, rects: _Rects, taken: _Rects) -> _Arm | None:
    """`taken` is the other end's room. None if this end is shut in."""
    tip = path.tip
    last = tip.rect
    obstacles = (*(rect for rect in reversed(rects) if rect != last), *taken)
    single = _first_safe(_preferred(path, False), tip, obstacles, _LOOKAHEAD, path.outwards)
    double = single
    if single and not tip.double:
        double = _first_safe(_preferred(path, True), tip, obstacles, _LOOKAHEAD, path.outwards)
    return single and double and _Arm(tip, path, _Room(single[0], double[0], single[1] + double[1]))


def _with_tile(table: _Table, end: int, tip: _Tip, run_on: int = 0) -> tuple[_Arm, _Arm] | None:
    """Both ends after this tile, or None if it would shut one in."""
    arm, other, rects = table.arms[end], table.arms[1 - end], (*table.rects, tip.rect)
    path = arm.path._replace(tip=tip, row=tip.y if tip.dx else arm.path.row + run_on)
    mine, its = None, None
    if _is_clear(tip.rect, other.room.kept):
        mine, its = _arm(path, rects, other.room.kept), other
    # The other end may find room elsewhere, before this one does or after it.
    if not mine and (mine := _arm(path, rects, ())):
        its = _arm(other.path, rects, mine.room.kept)
        if not its and (its := _arm(other.path, rects, ())):
            mine = _arm(path, rects, its.room.kept)
    if not (mine and its):
        return None
    return (its, mine) if end else (mine, its)


def _turned(table: _Table, end: int, bend: Bend, double: bool) -> tuple[_Arm, _Arm] | None:
    arm = table.arms[end]
    ways, last = arm.tip.turned(bend, double), arm.tip.rect
    if arm.room.slot(double) in ways:
        return _with_tile(table, end, arm.room.slot(double))
    others = tuple(rect for rect in table.rects if rect != last)
    # A chosen turn runs on for a tile more, so that it shows.
    fitting = (way for gap in (_GAP, 0) for way in ways if _is_clear(way.rect, others, gap))
    turns = (_with_tile(table, end, way, way.dy) for way in dict.fromkeys(fitting))
    return next(filter(None, turns), None)


def _box(tip: _Tip) -> Box:
    left, top, right, bottom = tip.rect
    return Box(left, top, right - left, bottom - top)


def _around(boxes: list[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return Box(x, y, right - x, bottom - y)


def _set_out(before: Line, laid: Laid, rects: _Rects, arms: tuple[_Arm, _Arm]) -> _Table:
    tiles, slots = (*before.tiles, laid), tuple(_box(arm.room.single) for arm in arms)
    bounds = _around([*slots, *(each.box for each in tiles)])
    return _Table(Line(tiles, slots, (*before.bounds, bounds)), rects, arms)


def _opened(tile: Tile) -> _Table:
    double = tile.is_double
    right, left = (_Tip(0 if double else side / 2, 0, side, 0, double, double) for side in (1, -1))
    rects = (right.rect,)
    one, other = _arm(_Path(right, 0, -1), rects, ()), _arm(_Path(left, 0, 1), rects, ())
    assert one and other, "An empty table has room"  # noqa: PT018
    return _set_out(Line((), (), ()), Laid(_box(right), tile.low, tile.high), rects, (one, other))


# Each line is built on the one before it, so a tap costs one tile. This holds several whole games.
@lru_cache(maxsize=256)
def _table(plays: tuple[Play, ...]) -> _Table:
    play = plays[-1]
    if len(plays) == 1:
        return _opened(play.tile)
    if play.on is None or play.end is None:
        raise ValueError("Each play after the first needs its `on` and `end`")
    table, end, double = _table(plays[:-1]), play.end, play.tile.is_double
    turn = play.bend and _turned(table, end, play.bend, double)
    arms = turn or _with_tile(table, end, table.arms[end].room.slot(double))
    assert arms, "A slot comes with the room to get away from it"
    tip, halves = arms[end].tip, (play.on, play.tile.other(play.on))
    first, second = halves if tip.dx + tip.dy > 0 else halves[::-1]
    return _set_out(table.line, Laid(_box(tip), first, second), (*table.rects, tip.rect), arms)
