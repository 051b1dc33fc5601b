"""The whole app's parts. Only the shell and Home see them all; a job is given those that it declares."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import flet as ft

from app.device.storage import Storage
from app.state.club import ClubFile
from app.state.collection import Collection, Collections
from app.state.drafts import Drafts, StoredDraft
from app.state.match_links import LiveScore, TournamentEntry
from app.state.matches import MatchStore
from app.state.navigator import Navigator
from app.state.outbox import Letter, Outbox
from app.state.players import PlayerStore
from app.state.preferences import PreferenceStore
from app.state.prompts import Prompts
from app.state.ui import Display, Keyboard, OtherTabs, Ui

if TYPE_CHECKING:
    from app.state.club_store import ClubStore

Job = TypeVar("Job", bound=Ui)


class Updates(ft.Observable):
    ready = False


@dataclass(eq=False)
class App(Ui):
    matches: MatchStore
    players: PlayerStore
    live_scores: Collection[LiveScore]
    entries: Collection[TournamentEntry]
    storage: Storage
    updates: Updates
    club_files: list[ClubFile] = field(default_factory=list)
    _given: dict[type, Any] = field(default_factory=dict)

    @cached_property
    def club(self) -> ClubStore:
        from app.state.club_store import ClubStore  # Home doesn't wait for the club's code.

        return ClubStore(self.storage)

    def give(self, kind: type[Job]) -> Job:
        if kind not in self._given:
            self._given[kind] = kind(**{part.name: getattr(self, part.name) for part in fields(kind)})
        return cast("Job", self._given[kind])

    def find(self, name: str) -> Callable[..., Any]:
        """A function by its dotted name under `app`, imported now, and given what its job uses."""
        module, _dot, function = name.rpartition(".")
        folder, given = name.partition(".")[0], self
        if folder not in ("home", "sending", "widgets"):
            given = self.give(getattr(importlib.import_module(f"app.{folder}.job"), f"{folder.title()}Job"))
        return partial(getattr(importlib.import_module(f"app.{module}"), function), given)


def new_app(storage: Storage, route: str, display: Display) -> App:
    matches, preferences, collections = MatchStore(storage), PreferenceStore(storage), Collections(storage)
    return App(
        navigator=Navigator(route),
        prompts=Prompts(),
        display=display,
        keyboard=Keyboard(),
        preferences=preferences,
        other_tabs=OtherTabs(),
        on_hidden=[],
        collections=collections,
        drafts=Drafts(collections.of(StoredDraft)),
        outbox=Outbox(collections.of(Letter)),
        tasks=set(),
        matches=matches,
        players=PlayerStore(storage, matches, preferences),
        live_scores=collections.of(LiveScore),
        entries=collections.of(TournamentEntry),
        storage=storage,
        updates=Updates(),
    )
