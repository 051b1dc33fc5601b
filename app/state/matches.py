"""The matches on this device.

`match/ID` holds a record, and decides. `summary/open/ID` or `summary/done/ID` caches its
summary, so that the home screen reads only the open matches and History replays nothing.
"""

from __future__ import annotations

import contextlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import flet as ft

from app.device.storage import Storage
from core import codec
from core.errors import Refusal
from core.match.record import Record, Teams
from core.match.rules import Rules
from core.match.summary import Summary, summarise

_MATCH, _SUMMARY, _OPEN, _DONE = "match/", "summary/", "summary/open/", "summary/done/"
CLUB_LINKS = "club/link/"
"""Under which a match notes the club's version that it is."""


class ChangedElsewhereError(Exception):
    """Another tab or window saved this match first."""


@dataclass(frozen=True)
class Stored:
    record: Record
    text: str
    """Exactly what storage held, which a later save must still find there."""


@dataclass(frozen=True)
class Damaged:
    id: str
    text: str
    why: Refusal


def new_record(rules: Rules, teams: Teams) -> Record:
    return Record(
        rules, teams, id=secrets.token_hex(12), started=datetime.now(UTC).isoformat(timespec="seconds")
    )


class MatchStore(ft.Observable):
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.open: tuple[Summary, ...] = ()
        self.damaged: tuple[Damaged, ...] = ()
        self.revision = 0
        """Rises with each change, here or in another tab."""
        self.newly_saved: set[str] = set()
        """The ids of those that this tab has changed, until the club has looked at them."""

    async def refresh(self) -> None:
        self.open = await self._summaries(_OPEN)
        self.revision += 1

    async def add_missing_summaries(self) -> None:
        """Summarise each record that lacks a summary, and so find those that are damaged."""
        summarised = {key.rpartition("/")[2] for key in await self._storage.keys(_SUMMARY)}
        ids = [key.removeprefix(_MATCH) for key in await self._storage.keys(_MATCH)]
        if missing := [match_id for match_id in ids if match_id not in summarised]:
            for match_id in missing:
                await self._summarise_again(match_id)
            await self.refresh()

    async def summaries(self) -> tuple[Summary, ...]:
        """Of each readable match, newest first."""
        return await self._summaries(_SUMMARY)

    async def finished_ids(self) -> set[str]:
        return {key.removeprefix(_DONE) for key in await self._storage.keys(_DONE)}

    async def texts(self) -> dict[str, str]:
        """Each stored record by id, unread."""
        return {key.removeprefix(_MATCH): text for key, text in (await self._storage.items(_MATCH)).items()}

    async def text(self, match_id: str) -> str | None:
        return await self._storage.get(_MATCH + match_id)

    async def is_in_club(self, match_id: str) -> bool:
        return await self._storage.get(CLUB_LINKS + match_id) is not None

    async def load(self, match_id: str, known: Stored | None = None) -> Stored | Damaged | None:
        """`known` spares a replay when storage still holds the same."""
        text = await self.text(match_id)
        if known is not None and known.text == text:
            return known
        return None if text is None else self.read(match_id, text)

    def read(self, match_id: str, text: str) -> Stored | Damaged:
        others = tuple(damaged for damaged in self.damaged if damaged.id != match_id)
        try:
            record = codec.loads(Record, text)
        except Refusal as refusal:
            self.damaged = (*others, Damaged(match_id, text, refusal))
            return self.damaged[-1]
        self.damaged = others
        return Stored(record if record.id == match_id else replace(record, id=match_id), text)

    async def save(self, record: Record, replacing: Stored | None = None) -> Stored:
        """Returns once the record is durable. It overwrites nothing but what `replacing` saw."""
        summary = summarise(record)
        stored = Stored(record, codec.dumps(record))
        await self._swap(record.id, replacing.text if replacing else None, stored.text, summary)
        return stored

    async def delete(self, stored: Stored) -> None:
        await self._swap(stored.record.id, stored.text, None, None)

    async def _swap(self, match_id: str, old: str | None, new: str | None, summary: Summary | None) -> None:
        is_open = summary is not None and summary.winner is None
        cached: dict[str, str | None] = {_OPEN + match_id: None, _DONE + match_id: None}
        if summary is not None:
            cached[(_OPEN if is_open else _DONE) + match_id] = codec.dumps(summary)
        if not await self._storage.swap(_MATCH + match_id, old, new, cached):
            raise ChangedElsewhereError
        others = [other for other in self.open if other.id != match_id]
        self.open = _newest_first([*others, summary] if summary and is_open else others)
        self.newly_saved.add(match_id)
        self.revision += 1

    async def _summaries(self, prefix: str) -> tuple[Summary, ...]:
        found = []
        for key, text in (await self._storage.items(prefix)).items():
            try:
                found.append(codec.read(Summary, json.loads(text)))
            except (Refusal, ValueError):
                if summary := await self._summarise_again(key.rpartition("/")[2]):
                    found.append(summary)
        return _newest_first(found)

    async def _summarise_again(self, match_id: str) -> Summary | None:
        stored = await self.load(match_id)
        if not isinstance(stored, Stored):
            return None
        summary = summarise(stored.record)
        with contextlib.suppress(ChangedElsewhereError, OSError):  # It is only a cache.
            await self._swap(match_id, stored.text, stored.text, summary)
        return summary


def _newest_first(summaries: Iterable[Summary]) -> tuple[Summary, ...]:
    return tuple(sorted(summaries, key=lambda summary: summary.started, reverse=True))
