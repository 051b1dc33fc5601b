"""Small JSON notes in device storage, under one prefix."""

from __future__ import annotations

import contextlib
import json
from typing import Any

import flet as ft

from app.device.storage import Storage


class Shelf(ft.Observable):
    def __init__(self, storage: Storage, prefix: str) -> None:
        self._storage, self._prefix = storage, f"{prefix}/"
        self.revision = 0

    async def all(self) -> dict[str, dict[str, Any]]:
        items = await self._storage.items(self._prefix)
        return {
            key.removeprefix(self._prefix): note for key, text in items.items() if (note := parse_note(text))
        }

    async def get(self, name: str) -> dict[str, Any]:
        """Empty if there is none, or it can't be read."""
        return parse_note(await self._storage.get(self._prefix + name))

    async def update(self, name: str, /, **values: object) -> dict[str, Any]:
        """Change these keys of what is stored now, whichever tab stored it."""
        while True:
            old = await self._storage.get(self._prefix + name)
            note = parse_note(old) | values
            if await self._storage.swap(self._prefix + name, old, json.dumps(note)):
                self.revision += 1
                return note

    async def remove(self, name: str) -> None:
        key = self._prefix + name
        while not await self._storage.swap(key, await self._storage.get(key), None):
            pass
        self.revision += 1


def parse_note(text: str | None) -> dict[str, Any]:
    with contextlib.suppress(ValueError):
        if isinstance(value := json.loads(text or "{}"), dict):
            return value
    return {}
