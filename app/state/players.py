"""The people who play on this device, for every job that asks for a name."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import flet as ft

from app.device.storage import Storage
from app.state.collection import ALONE, Collection, StoredValue
from app.state.matches import MatchStore
from app.state.preferences import PreferenceStore
from core.club.players import Player, Players
from core.match.summary import Summary, people_in


@dataclass(frozen=True)
class StoredPlayers(StoredValue):
    PREFIX = "players"

    players: tuple[Player, ...]


class PlayerStore(ft.Observable):
    def __init__(self, storage: Storage, matches: MatchStore, preferences: PreferenceStore) -> None:
        self._stored, self._matches, self._preferences = (
            Collection(storage, StoredPlayers),
            matches,
            preferences,
        )
        self.now = Players()

    async def load(self) -> None:
        if stored := await self._stored.get(ALONE):
            self.now = Players(stored.players)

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
        first = Players() if await self._stored.get(ALONE) else await self._first_list()
        if edited := await self._stored.edit(
            ALONE, lambda stored: StoredPlayers(edit(Players(stored.players) if stored else first).all)
        ):
            self.now = Players(edited.players)

    async def _first_list(self) -> Players:
        names = people_in(await self._matches.summaries())
        return Players().including([*self._preferences.now.names, *names])
