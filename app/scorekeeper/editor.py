"""One match being scored: each change is stored first, and can be undone."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import flet as ft

from app.state.matches import ChangedElsewhereError, MatchStore, Stored
from core.match import sheet
from core.match.events import EarlyEnd, End, Event
from core.match.record import Record
from core.match.state import end_at_time_cap

Events: TypeAlias = tuple[Event, ...]


@dataclass(frozen=True)
class Revision:
    """What an entry or a correction would make of the match. Nothing is stored yet."""

    base: Stored
    record: Record
    dropped: tuple[sheet.Row, ...] = ()
    """Rows that would now come after the match was won."""


class MatchEditor(ft.Observable):
    def __init__(self, matches: MatchStore, stored: Stored) -> None:
        self._matches = matches
        self._undo: list[Events] = []
        self._redo: list[Events] = []
        self.stored = stored
        self.deadline: float | None = None
        """A tournament's time cap. The first game entered after it that leaves a team ahead is the last."""

    @property
    def record(self) -> Record:
        return self.stored.record

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def knows_last_change(self) -> bool:
        return bool(self._undo)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or self.record.events)

    def adding(self, *events: Event, base: Stored | None = None) -> Revision:
        base = base or self.stored
        record = base.record.extended(*events)
        ends_a_game = len(record.match.finished) > len(base.record.match.finished)
        is_last = ends_a_game and self.deadline is not None and time.time() >= self.deadline
        return Revision(base, _ended_at_cap(record) if is_last else record)

    def entering(self, correcting: int | None, *events: Event, base: Stored) -> Revision:
        """From a form, against the match that it opened on: if that has changed, saving is refused."""
        if correcting is None:
            return self.adding(*events, base=base)
        return self.replacing(correcting, *events, base=base)

    def replacing(self, index: int, *events: Event, base: Stored) -> Revision:
        """`base` with its row at `index` corrected, or deleted if no events take its place."""
        old, last = base.record, base.record.events[-1]
        # A correction can change who led when time ran out.
        capped = isinstance(last, End) and last.reason is EarlyEnd.TIME_CAP and index < len(old.events) - 1
        old = replace(old, events=old.events[:-1]) if capped else old
        revised = (*old.events[:index], *events, *old.events[index + 1 :])
        kept = sheet.playable_length(old.rules, revised)
        first_dropped = len(old.events) - (len(revised) - kept)
        dropped = tuple(row for row in sheet.rows(old.rules, old.events) if row.index >= first_dropped)
        record = replace(old, events=revised[:kept])
        return Revision(base, _ended_at_cap(record) if capped else record, dropped)

    async def commit(self, revision: Revision) -> None:
        await self._save(revision, undo=[*self._undo, revision.base.record.events], redo=[])

    async def add(self, *events: Event) -> None:
        await self.commit(self.adding(*events))

    async def relabel(self, record: Record) -> None:
        """Store a change that touches no event, and so is no step for Undo."""
        await self._save(Revision(self.stored, record), self._undo, self._redo)

    async def undo(self) -> None:
        """Take back the last change. With none since the match was opened, take off the last row."""
        now = self.record.events
        await self._restore(self._undo[-1] if self._undo else now[:-1], self._undo[:-1], [*self._redo, now])

    async def redo(self) -> None:
        if self._redo:
            await self._restore(self._redo[-1], [*self._undo, self.record.events], self._redo[:-1])

    def follow(self, stored: Stored) -> None:
        """Switch to what storage holds. Undoing across another tab's work would erase it."""
        if stored.text != self.stored.text:
            self._undo, self._redo = [], []
            self.stored = stored

    async def _restore(self, events: Events, undo: Sequence[Events], redo: Sequence[Events]) -> None:
        await self._save(Revision(self.stored, replace(self.record, events=events)), undo, redo)

    async def _save(self, revision: Revision, undo: Sequence[Events], redo: Sequence[Events]) -> None:
        try:
            stored = await self._matches.save(revision.record, replacing=revision.base)
        except ChangedElsewhereError:
            await self._matches.refresh()
            raise
        self._undo, self._redo = list(undo), list(redo)
        self.stored = stored


def _ended_at_cap(record: Record) -> Record:
    ending = end_at_time_cap(record.match) if record.match.winner is None else None
    return record.extended(ending) if ending else record
