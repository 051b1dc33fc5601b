"""What a device keeps of a match besides its record: the results seen, and how each hand is arranged."""

from __future__ import annotations

import contextlib
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from app.state.collection import StoredValue
from app.state.ui import Ui
from core.match.seats import Seat
from core.match.tiles import Hand, Tile

MATCHES_KEPT = 20


class Sort(IntEnum):
    NUMBER = 0
    PIPS = 1
    LONGEST_SUIT = 2

    def applied(self, tiles: Hand, held: Hand) -> Hand:
        suits = Counter(number for tile in held for number in set(tile))

        def key(tile: Tile) -> tuple[int, ...]:
            if self is Sort.LONGEST_SUIT:
                return *max((suits[number], number) for number in tile), tile.pips
            return tile.rank if self is Sort.PIPS else tile

        return tuple(sorted(tiles, key=key, reverse=True))


@dataclass(frozen=True)
class TableNotes(StoredValue):
    """Stored under the match's id."""

    PREFIX = "table/"

    at: float = 0
    results_seen: int = 0
    sorts: dict[str, int] = field(default_factory=dict)
    orders: dict[str, str] = field(default_factory=dict)
    """By seat, each tile that was dealt, so that one taken back returns to its place."""


class TableMemory:
    """A change shows at once and is stored afterwards: losing one loses no move."""

    def __init__(self, ui: Ui, match_id: str, notes: TableNotes | None) -> None:
        self._ui, self._match_id = ui, match_id
        self.is_first_visit = notes is None
        self.notes = notes or TableNotes()

    @staticmethod
    async def open(ui: Ui, match_id: str) -> TableMemory:
        stored, kept = ui.collection(TableNotes), {}
        with contextlib.suppress(OSError):
            kept = await stored.all()
            others = sorted(kept.keys() - {match_id}, key=lambda other: -kept[other].at)
            for other in others[MATCHES_KEPT - 1 :]:
                await stored.remove(other)
        return TableMemory(ui, match_id, kept.get(match_id))

    def order(self, seat: Seat, dealt: Hand) -> Hand:
        by_name = {str(tile): tile for tile in dealt}
        written = str(self.notes.orders.get(str(seat.value))).split()
        if sorted(written) == sorted(by_name):
            return tuple(by_name[name] for name in written)
        return self._sort(seat).applied(dealt, dealt)

    def arrange(self, seat: Seat, order: Hand) -> None:
        self.change(orders=self.notes.orders | {str(seat.value): " ".join(map(str, order))})

    def sort(self, seat: Seat, dealt: Hand, held: Hand) -> Sort:
        """By the seat's own sort, or by the next one if the hand is in that order already."""
        sort = self._sort(seat)
        if tuple(tile for tile in self.order(seat, dealt) if tile in held) == sort.applied(held, held):
            sort = Sort((sort + 1) % len(Sort))
        self.notes = replace(self.notes, sorts=self.notes.sorts | {str(seat.value): sort.value})
        self.arrange(seat, sort.applied(dealt, held))
        return sort

    def change(self, **values: Any) -> None:
        self.notes = replace(self.notes, at=time.time(), **values)
        self._ui.run_alone(f"notes {id(self)}", self._store)

    def _sort(self, seat: Seat) -> Sort:
        return next((sort for sort in Sort if sort == self.notes.sorts.get(str(seat.value))), Sort.NUMBER)

    async def _store(self) -> None:
        written = None
        with contextlib.suppress(OSError):
            while written is not self.notes:
                written = await self._ui.collection(TableNotes).put(self._match_id, self.notes)
