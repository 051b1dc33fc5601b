"""The person's preferences, and how they are stored."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any

import flet as ft

from app.device.storage import Storage
from app.state.collection import parse_object
from core.errors import Refusal
from core.match.rules import Rules
from core.messages.fields import Field
from core.messages.rules_json import read_rules, write_rules

KEY = "settings"


@dataclass(frozen=True)
class Preferences:
    language: str = ""
    """Blank follows the device."""
    theme: str = "dark"
    """dark, light or system."""
    large_text: bool = False
    tile_numbers: bool = False
    """In place of pips."""
    rules: Rules = field(default_factory=Rules)
    """For the next match."""
    names: tuple[str, ...] = ()
    """Those that an earlier release remembered, from which the list of players starts."""
    last_table: tuple[str, ...] = ()
    """The last four names, by seat."""
    told_needs_server: bool = False
    told_storage_is_apart: bool = False
    install_answered: bool = False
    seats: tuple[str, ...] = ("", "club", "club", "club")
    """Each seat's bot in the last match played here. Blank is a person."""
    server: str = ""
    """Blank is the server that this copy of the app came with."""
    own_name: str = ""
    """At online tables."""
    mark_playable: bool = True
    show_passes: bool = True
    auto_pass: bool = False
    bot_pace: str = "normal"
    """slow, normal or quick."""
    sound: bool = True
    haptics: bool = True
    motion: bool = True


class PreferenceStore(ft.Observable):
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.now = Preferences()

    async def load(self) -> None:
        self.now = read_preferences(await self._storage.get(KEY))

    async def change(self, edit: Callable[[Preferences], Preferences]) -> None:
        """Edit what is stored, not what this tab last saw, so that another tab's choices stand."""
        while True:
            stored = await self._storage.get(KEY)
            edited = edit(read_preferences(stored))
            written = {**parse_object(stored), **vars(edited), "rules": write_rules(edited.rules)}
            if await self._storage.swap(KEY, stored, json.dumps(written)):
                self.now = edited
                return

    async def set(self, **values: Any) -> None:
        await self.change(lambda settings: replace(settings, **values))


def read_preferences(text: str | None) -> Preferences:
    """A setting that can't be read falls back to its default, and the others stand."""
    stored, defaults = parse_object(text), Preferences()
    values: dict[str, Any] = {}
    for name in (setting.name for setting in fields(Preferences) if setting.name in stored):
        value, default = stored[name], getattr(defaults, name)
        with contextlib.suppress(Refusal):
            if isinstance(default, Rules):
                values[name] = read_rules(Field(value))
            elif isinstance(default, tuple):
                values[name] = tuple(item.text(200) for item in Field(value).items())
            elif type(value) is type(default):
                values[name] = value
    return Preferences(**values)
