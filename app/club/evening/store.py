"""The club's latest evening on this device. Its matches are ordinary records, which decide each result."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime

import flet as ft

from app.club.job import ClubJob
from app.state.evening import KEY, under_way
from app.state.match_links import EveningUnderWay, LiveScore
from app.state.matches import ChangedElsewhereError, Damaged, Stored, new_record
from app.widgets.hooks import use_task, watch
from core import codec
from core.club.evening.events import (
    Arrive,
    CallOff,
    Configure,
    Entrant,
    EveningSettings,
    Event,
    Finish,
    Lineup,
    Result,
    StartMatch,
)
from core.club.evening.log import Log, reopened, with_final_score
from core.errors import Refusal
from core.match.record import Pair
from core.match.seats import PerTeam


class EveningStore(ft.Observable):
    def __init__(self, job: ClubJob) -> None:
        self._storage, self._matches, self._preferences = job.storage, job.matches, job.preferences
        self._under_way = job.collection(EveningUnderWay)
        self._live_scores = job.collection(LiveScore)
        self.log: Log | None = None
        """None until it is loaded. With no events, there has been no evening."""
        self.unreadable: Refusal | None = None
        self.revision = 0
        self._text: str | None = None
        self._records: dict[str, Stored] = {}

    async def load(self) -> None:
        await self._change(lambda log: log)

    async def add(self, *events: Event) -> None:
        await self._change(lambda log: log.extended(*events))

    async def begin(self, settings: EveningSettings, here: list[Entrant]) -> None:
        """In place of the evening that is shown, and of no other."""
        shown = self.log.started if self.log else ""
        new = Log(datetime.now(UTC).isoformat()).extended(Configure(settings), *map(Arrive, here))
        await self._change(lambda log: _provided(log.started == shown, new))

    async def take(self, log: Log) -> None:
        """From the phone that ran it until now."""
        await self._change(lambda _log: log)

    async def give_up(self) -> None:
        """To another phone. The matches that were scored here stay."""
        unused = [stored for stored in self._records.values() if not stored.record.events]
        await self.take(Log())
        for stored in unused:
            if not await self._live_scores.get(stored.record.id):
                await self._matches.delete(stored)

    async def start(self, lineups: Mapping[int, Lineup]) -> list[str]:
        """The new matches' ids. Their records are stored first, since a match with none counts as deleted."""
        rules = self._preferences.now.rules
        records = {at: new_record(rules, (Pair(four[0]), Pair(four[1]))) for at, four in lineups.items()}
        saved = []
        try:
            for record in records.values():
                saved.append(await self._matches.save(record))  # noqa: PERF401
            await self.add(
                *(StartMatch(one.id, at, lineups[at], rules, one.started) for at, one in records.items())
            )
        except (Refusal, OSError):
            for stored in saved:
                await self._matches.delete(stored)
            raise
        return [record.id for record in records.values()]

    async def finish(self, unplayed: Collection[str] = ()) -> None:
        """`unplayed` were called, and have no score on any phone."""
        for match_id in unplayed:
            await self.call_off(match_id)
        await self.add(Finish())

    async def enter_score(self, stored: Stored, totals: PerTeam[int]) -> None:
        await self._matches.save(with_final_score(stored.record, totals), replacing=stored)
        await self.load()

    async def call_off(self, match_id: str) -> None:
        """A record with anything in it stays, as an unfinished match."""
        stored = await self._matches.load(match_id)
        if isinstance(stored, Stored) and not stored.record.events:
            await self._matches.delete(stored)
            await self.load()
        else:
            await self.add(CallOff(match_id))

    async def undo(self, step: Event) -> None:
        """`step` is the last step that the person saw."""
        if not isinstance(step, Result):
            await self._change(lambda log: _provided(log.last_step == step, log.undone()))
        stored = await self._matches.load(step.match) if isinstance(step, Result | StartMatch) else None
        if not isinstance(stored, Stored):
            return
        if isinstance(step, StartMatch) and not stored.record.events:
            await self._matches.delete(stored)
        elif isinstance(step, Result):
            if stored.record.match.winner is None:
                raise ChangedElsewhereError
            await self._matches.save(reopened(stored.record), replacing=stored)
            await self.load()

    def record(self, match_id: str) -> Stored | None:
        return self._records.get(match_id)

    async def _change(self, edit: Callable[[Log], Log]) -> None:
        """Edits what is stored, so that another tab's changes stand."""
        while True:
            text = await self._storage.get(KEY)
            stored = self._read(text)
            log = edit(await self._following_records(stored))
            new = text if log is stored else codec.dumps(log)
            if new == text or await self._storage.swap(KEY, text, new, under_way(log)):
                self._text, self.log = new, log
                self._under_way.revision += new != text
                self.revision += 1  # A score may have changed where the evening hasn't.
                return

    def _read(self, text: str | None) -> Log:
        if self.log is not None and text == self._text:
            return self.log
        self.unreadable = None
        try:
            return codec.loads(Log, text) if text else Log()
        except Refusal as refusal:
            self.unreadable = refusal
            return Log()

    async def _following_records(self, log: Log) -> Log:
        ids = [match.id for match in log.evening.matches]
        loaded = await asyncio.gather(*(self._matches.load(one, self._records.get(one)) for one in ids))
        found = {
            one: stored for one, stored in zip(ids, loaded, strict=True) if not isinstance(stored, Damaged)
        }
        self._records = {one: stored for one, stored in found.items() if stored}
        return log.following({one: stored.record if stored else None for one, stored in found.items()})


def use_evening(job: ClubJob) -> EveningStore:
    """It loads again whenever it or a match changes, here or in another tab."""
    store = ft.use_memo(lambda: EveningStore(job), [])
    watch(store, job.matches, under_way := job.collection(EveningUnderWay))
    use_task(job, store.load, [job.matches.revision, under_way.revision])
    return store


def _provided(as_seen: bool, log: Log) -> Log:
    if not as_seen:
        raise ChangedElsewhereError
    return log
