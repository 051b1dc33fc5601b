"""What the organiser's screens need of a tournament, and the copy that each desk keeps."""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TypedDict

import flet as ft

from app.state.desks import FILES, StoredDesk
from app.texts import _
from app.tournament import ladder
from app.tournament.clock import clock_jumps
from app.tournament.club_results import share_results
from app.tournament.job import TournamentJob
from core.messages import tournament_file
from core.tournament.events import Event
from core.tournament.state import Tournament


class Stamp(TypedDict):
    """Who made a change, and when."""

    by: str
    at: float


class Desk(ft.Observable, ABC):
    def __init__(self, job: TournamentJob, desk_id: str, stored: StoredDesk, text: str | None) -> None:
        self._job, self._text = job, text
        self.id, self.stored = desk_id, stored
        self._counting = asyncio.Lock()
        self._show(tournament_file.loads(text) if text else Tournament())
        self.live: tuple[tuple[str, str], ...] = ()
        """A running score or an online table's code, by match."""

    @abstractmethod
    async def change(self, event: Event) -> None:
        """Returns once the change is stored, and `state` shows it."""

    @abstractmethod
    async def note_clock_jump(self, seconds: int) -> None: ...

    async def keep_time(self) -> None:
        async for seconds in clock_jumps():
            await self.note_clock_jump(seconds)

    def _show(self, copy: Tournament) -> None:
        """`state` is the copy, with its matches' times by this device's clock."""
        ahead = self.stored.clock_ahead if self.stored.code else 0
        self._copy, self.state = copy, replace(copy, clock_shift=copy.clock_shift + ahead) if ahead else copy

    def stamp(self) -> Stamp:
        return Stamp(by=self.stored.by or _("desk"), at=time.time())

    async def _save_file(self, state: Tournament) -> bool:
        """False if another tab has written this desk's file since it was read."""
        text = tournament_file.dumps(state)
        if not await self._job.storage.swap(FILES + self.id, self._text, text):
            return False
        self._text = text
        self._show(state)
        if state.settings.name != self.stored.name:
            await self._store(lambda stored: replace(stored, name=state.settings.name))
        self._job.run(self._tell_the_club())
        return True

    async def _tell_the_club(self) -> None:
        is_clubs = (
            self.stored.on_ladder is None
            and self._copy.champion
            and await ladder.is_the_clubs(self._job, self._copy)
        )
        await self.count(True if is_clubs else None)
        await share_results(self._job, self._copy)

    async def count(self, on_ladder: bool | None = None) -> None:
        """Brings History and the ladder up to date. `on_ladder` is a new answer to whether it counts."""
        async with self._counting:
            await self._store(lambda now: now if on_ladder is None else replace(now, on_ladder=on_ladder))
            if self.stored.on_ladder or self.stored.counted:
                counted = await ladder.follow(self._job, self._copy, self.stored)
                await self._store(lambda now: replace(now, counted=counted))

    async def _store(self, edit: Callable[[StoredDesk], StoredDesk]) -> None:
        self.stored = await self._job.collection(StoredDesk).change(self.id, edit) or edit(self.stored)


async def remove_desk(job: TournamentJob, desk_id: str) -> None:
    await job.collection(StoredDesk).remove(desk_id)
    await job.storage.swap(FILES + desk_id, await job.storage.get(FILES + desk_id), None)
