"""The photos of one hand, and the person's changes to what was counted in them. None of it is stored."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import flet as ft

from core.match.tiles import Tile
from core.photo.count import Advice, Count, Photo, Point, SeenTile

MAX_SHOTS = 4


@dataclass(frozen=True, eq=False)
class Shot:
    jpeg: str
    """In base64. On plain HTTP, and with no `ImageDecoder`, Flutter draws no image that came as bytes."""
    size: tuple[int, int]
    count: Count


@dataclass(frozen=True, eq=False)
class Mark:
    """A tile that counts, or with no tile, a place where one may have been missed."""

    shot: Shot
    tile: Tile | None
    place: Point | None = None
    """None for a tile that a person added."""
    seen: SeenTile | None = None
    checked: bool = False


class Shots(ft.Observable):
    def __init__(self, highest: int, elsewhere: Iterable[Tile] = ()) -> None:
        """`elsewhere` has the tiles that this game's count holds already."""
        self.highest = highest
        self._elsewhere = tuple(elsewhere)
        self.shots: tuple[Shot, ...] = ()
        self.marks: tuple[Mark, ...] = ()
        self.changing: Mark | None = None
        self.first_half: int | None = None

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(mark.tile for mark in self.marks if mark.tile is not None)

    @property
    def repeated(self) -> list[Tile]:
        """A set has one of each, so a tile was misread, or is in two photos."""
        times = Counter((*self.tiles, *self._elsewhere))
        return [mark.tile for mark in self.marks if mark.tile and not mark.checked and times[mark.tile] > 1]

    @property
    def foreign(self) -> list[Tile]:
        """Those that this match's set lacks."""
        unchecked = (mark.tile for mark in self.marks if not mark.checked)
        return [tile for tile in unchecked if tile and tile.high > self.highest]

    @property
    def doubtful(self) -> list[Mark]:
        odd = {*self.repeated, *self.foreign}
        unchecked = (mark for mark in self.marks if not mark.checked)
        return [mark for mark in unchecked if mark.seen is None or not mark.seen.sure or mark.tile in odd]

    @property
    def advice(self) -> Advice | None:
        """For the last photo, which is the one that can be taken again, until its doubts are settled."""
        last = self.shots[-1]
        unsettled = any(mark.shot is last for mark in self.doubtful)
        return last.count.advice if unsettled or not self.marks_on(last) else None

    def marks_on(self, shot: Shot) -> list[Mark]:
        return [mark for mark in self.marks if mark.shot is shot]

    def add(self, photo: Photo, count: Count, *, in_place_of_last: bool = False) -> None:
        shot = Shot(b64encode(photo.jpeg).decode(), (photo.width, photo.height), count)
        kept = self.shots[:-1] if in_place_of_last else self.shots
        self.marks = (
            *(mark for mark in self.marks if mark.shot in kept),
            *(Mark(shot, seen.tile, seen.middle, seen) for seen in count.tiles),
            *(Mark(shot, None, place) for place in count.missed),
        )
        self.shots = (*kept, shot)

    def change(self, mark: Mark | None) -> None:
        self.changing, self.first_half = mark, None

    def add_tile(self) -> None:
        self.change(Mark(self.shots[-1], None))

    def pick_half(self, pips: int) -> None:
        if self.first_half is None:
            self.first_half = pips
        else:
            self._settle(Tile.of(self.first_half, pips))

    def keep(self) -> None:
        if self.changing is not None and self.changing.tile is not None:
            self._settle(self.changing.tile)
        self.change(None)

    def delete(self) -> None:
        """The half just picked, or else the tile."""
        if self.first_half is None:
            self.marks = tuple(mark for mark in self.marks if mark is not self.changing)
            self.changing = None
        self.first_half = None

    def _settle(self, tile: Tile) -> None:
        if (old := self.changing) is not None:
            marks = self.marks if old in self.marks else (*self.marks, old)
            self.marks = tuple(replace(old, tile=tile, checked=True) if m is old else m for m in marks)
        self.change(None)
