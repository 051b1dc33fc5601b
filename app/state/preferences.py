"""The person's preferences, and how they are stored."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeAlias, TypeVar

import flet as ft

from app.device.storage import Storage
from app.state.collection import ALONE, Collection, LongText, StoredValue
from core.codec.marks import LENIENT, json_object
from core.match.rules import Rules

KEY = "settings"
T = TypeVar("T")
Lenient: TypeAlias = Annotated[T, LENIENT]
"""A preference that can't be read falls back to its default, and the others stand."""


@json_object(omit_defaults=False)
@dataclass(frozen=True)
class Preferences(StoredValue):
    PREFIX = KEY

    language: Lenient[str] = ""
    """Blank follows the device."""
    theme: Lenient[str] = "dark"
    """dark, light or system."""
    large_text: Lenient[bool] = False
    tile_numbers: Lenient[bool] = False
    """In place of pips."""
    rules: Lenient[Rules] = field(default_factory=Rules)
    """For the next match."""
    names: Lenient[tuple[str, ...]] = ()
    """Those that an earlier release remembered, from which the list of players starts."""
    last_table: Lenient[tuple[str, ...]] = ()
    """The last four names, by seat."""
    told_needs_server: Lenient[bool] = False
    told_storage_is_apart: Lenient[bool] = False
    install_answered: Lenient[bool] = False
    declined_to_move: Lenient[int] = 0
    """How many things were stored when the offer of the lasting app was last closed."""
    seats: Lenient[tuple[str, ...]] = ("", "club", "club", "club")
    """Each seat's bot in the last match played here. Blank is a person."""
    server: Lenient[LongText] = ""
    """Blank is the server that this copy of the app came with."""
    own_name: Lenient[str] = ""
    """At online tables."""
    mark_playable: Lenient[bool] = True
    show_passes: Lenient[bool] = True
    auto_pass: Lenient[bool] = False
    bot_pace: Lenient[str] = "normal"
    """slow, normal or quick."""
    sound: Lenient[bool] = True
    say_score: Lenient[bool] = False
    haptics: Lenient[bool] = True
    motion: Lenient[bool] = True


class PreferenceStore(ft.Observable):
    def __init__(self, storage: Storage) -> None:
        self._stored = Collection(storage, Preferences)
        self.now = Preferences()

    async def load(self) -> None:
        self.now = await self._stored.get(ALONE) or Preferences()

    async def change(self, edit: Callable[[Preferences], Preferences]) -> None:
        """Edit what is stored, not what this tab last saw, so that another tab's choices stand."""
        self.now = await self._stored.edit(ALONE, lambda stored: edit(stored or Preferences())) or self.now

    async def set(self, **values: Any) -> None:
        await self.change(lambda preferences: replace(preferences, **values))
