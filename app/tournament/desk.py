"""What the organiser's screens need of a tournament, and the copy that each desk keeps.

`tournament/ID` holds the tournament's file. `desk/ID` holds its name and, if a server runs it,
the server's address, its code and the organiser's key.
"""

from __future__ import annotations

import secrets
import time
from abc import ABC, abstractmethod
from typing import Any, TypedDict

import flet as ft

from app.state.app import App
from app.texts import _
from core.formats import tournament_json
from core.tournament.events import Event
from core.tournament.state import Tournament

FILES = "tournament/"


class Stamp(TypedDict):
    by: str
    at: float


class Desk(ft.Observable, ABC):
    def __init__(self, app: App, desk_id: str, note: dict[str, Any], text: str | None) -> None:
        self._app, self._text = app, text
        self.id, self.note = desk_id, note
        self.state = tournament_json.loads(text) if text else Tournament()
        self.live: tuple[tuple[str, str], ...] = ()
        """A running score or an online table's code, by match."""

    @abstractmethod
    async def change(self, event: Event) -> None:
        """Returns once the change is stored, and `state` shows it."""

    def stamp(self) -> Stamp:
        return Stamp(by=self.note.get("by") or _("desk"), at=time.time())

    async def _keep(self, state: Tournament) -> bool:
        """False if another tab has written this desk's file since it was read."""
        text = tournament_json.dumps(state)
        if not await self._app.storage.swap(FILES + self.id, self._text, text):
            return False
        self._text, self.state = text, state
        if state.settings.name != self.note.get("name"):
            self.note = await self._app.desks.update(self.id, name=state.settings.name)
        return True


async def add_desk(app: App, state: Tournament) -> str:
    """Store a tournament as a new desk on this device."""
    desk_id = secrets.token_hex(8)
    await app.storage.swap(FILES + desk_id, None, tournament_json.dumps(state))
    await app.desks.update(desk_id, name=state.settings.name)
    return desk_id


async def remove_desk(app: App, desk_id: str) -> None:
    await app.desks.remove(desk_id)
    await app.storage.swap(FILES + desk_id, await app.storage.get(FILES + desk_id), None)
