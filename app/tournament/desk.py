"""What the organiser's screens need of a tournament, and the copy that each desk keeps."""

from __future__ import annotations

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypedDict

import flet as ft

from app.state.collection import StoredValue
from app.texts import _
from app.tournament.clock import clock_jumps
from app.tournament.job import TournamentJob
from core.messages import tournament_json
from core.tournament.events import Event
from core.tournament.state import Tournament

FILES = "tournament/"
"""The prefix of each desk's copy of the tournament file."""


@dataclass(frozen=True)
class StoredDesk(StoredValue):
    PREFIX = "desk/"

    name: str = ""
    by: str = ""
    """What the log calls this desk."""
    server: str = ""
    code: str = ""
    """Blank if it runs on this device only."""
    left_code: str = ""
    """The code under which it ran, while it carries on without that server."""
    heard_at: float | None = None
    """When the copy was last known to be current."""
    clock_ahead: int = 0
    """The seconds by which this device's clock is ahead of the server's."""
    token: str = ""


class Stamp(TypedDict):
    """Who made a change, and when."""

    by: str
    at: float


class Desk(ft.Observable, ABC):
    def __init__(self, job: TournamentJob, desk_id: str, stored: StoredDesk, text: str | None) -> None:
        self._job, self._text = job, text
        self.id, self.stored = desk_id, stored
        self._show(tournament_json.loads(text) if text else Tournament())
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
        text = tournament_json.dumps(state)
        if not await self._job.storage.swap(FILES + self.id, self._text, text):
            return False
        self._text = text
        self._show(state)
        if state.settings.name != self.stored.name:
            await self._store(lambda stored: replace(stored, name=state.settings.name))
        return True

    async def _store(self, edit: Callable[[StoredDesk], StoredDesk]) -> None:
        self.stored = await self._job.collection(StoredDesk).change(self.id, edit) or edit(self.stored)


async def add_desk(job: TournamentJob, state: Tournament) -> str:
    """Store a tournament as a new desk on this device."""
    desk_id = secrets.token_hex(8)
    await job.storage.swap(FILES + desk_id, None, tournament_json.dumps(state))
    await job.collection(StoredDesk).put(desk_id, StoredDesk(state.settings.name))
    return desk_id


async def remove_desk(job: TournamentJob, desk_id: str) -> None:
    await job.collection(StoredDesk).remove(desk_id)
    await job.storage.swap(FILES + desk_id, await job.storage.get(FILES + desk_id), None)
