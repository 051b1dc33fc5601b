"""The people who play on this device, for every job that asks for a name."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterable, Sequence

import flet as ft

from app.device.storage import Storage
from app.state.collection import parse_object
from app.state.matches import MatchStore
from app.state.preferences import PreferenceStore
from core.club.players import Players
from core.errors import Refusal
from core.match.summary import Summary, people_in
from core.messages.fields import Field
from core.messages.players_json import read_players, write_players

KEY = "players"


class PlayerStore(ft.Observable):
    def __init__(self, storage: Storage, matches: MatchStore, preferences: PreferenceStore) -> None:
        self._storage, self._matches, self._preferences = storage, matches, preferences
        self.now = Players()

    async def load(self) -> None:
        self.now = _read(await self._storage.get(KEY)) or self.now

    async def carry_over(self) -> None:
        """Makes the first list, from what this device holds already."""
        with contextlib.suppress(OSError):  # The next change makes it.
            await self.change(lambda players: players)

    async def add(self, names: Sequence[str]) -> None:
        """Puts these first on the list, whether they are new or not. Blanks are skipped."""
        await self.change(lambda players: players.having_played(names))

    async def add_from(self, matches: Iterable[Summary]) -> None:
        """For matches whose names were typed on another device."""
        names = people_in(matches)
        with contextlib.suppress(OSError):  # With storage full, the ladder still shows.
            await self.change(lambda players: players.including(names))

    async def change(self, edit: Callable[[Players], Players]) -> None:
        """Edits what is stored, so that another tab's changes stand."""
        while True:
            stored = await self._storage.get(KEY)
            edited = edit(_read(stored) or await self._first_list())
            text = json.dumps({**parse_object(stored), "players": write_players(edited)})
            if text == stored or await self._storage.swap(KEY, stored, text):
                self.now = edited
                return

    async def _first_list(self) -> Players:
        names = people_in(await self._matches.summaries())
        return Players().including([*self._preferences.now.names, *names])


def _read(text: str | None) -> Players | None:
    with contextlib.suppress(Refusal):
        return read_players(Field(parse_object(text))["players"])
    return None
