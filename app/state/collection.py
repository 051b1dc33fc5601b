"""Small values in device storage: one JSON object for each, under its kind's prefix."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, Generic, TypeAlias, TypeVar

import flet as ft

from app.device.storage import Storage
from core import codec
from core.codec.marks import Longest, json_object
from core.errors import Refusal

ALONE = ""
"""The name of a value that is the only one of its kind, and so is stored at the prefix itself."""
LongText: TypeAlias = Annotated[str, Longest(4000)]
"""For an address or a sentence, which nothing else keeps short."""


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class StoredValue:
    """Its fields' names are those of the stored keys, so they never change."""

    PREFIX: ClassVar[str]


Value = TypeVar("Value", bound=StoredValue)


class Collection(ft.Observable, Generic[Value]):
    """A value that can't be read counts as absent."""

    def __init__(self, storage: Storage, kind: type[Value]) -> None:
        self._storage, self._kind = storage, kind
        self.revision = 0

    async def all(self) -> dict[str, Value]:
        items = await self._storage.items(self._kind.PREFIX)
        values = {key.removeprefix(self._kind.PREFIX): self._read(text) for key, text in items.items()}
        return {name: value for name, value in values.items() if value is not None}

    async def get(self, name: str) -> Value | None:
        return self._read(await self._storage.get(self._kind.PREFIX + name))

    async def put(self, name: str, value: Value) -> Value:
        await self.edit(name, lambda _old: value)
        return value

    async def change(self, name: str, edit: Callable[[Value], Value]) -> Value | None:
        """Edits what is stored now, whichever tab stored it. A value that was removed stays removed."""
        return await self.edit(name, lambda old: old and edit(old))

    async def remove(self, name: str) -> None:
        await self.edit(name, lambda _old: None)

    async def edit(self, name: str, edit: Callable[[Value | None], Value | None]) -> Value | None:
        """None stands for an absent value, before and after."""
        key, names = self._kind.PREFIX + name, {field.name for field in fields(self._kind)}
        while True:
            old = await self._storage.get(key)
            value = edit(self._read(old))
            # A later version's keys are kept.
            unknown = {name: part for name, part in parse_object(old).items() if name not in names}
            new = json.dumps(unknown | codec.write(value)) if value else None
            if new == old:
                return value
            if await self._storage.swap(key, old, new):
                self.revision += 1
                return value

    def _read(self, text: str | None) -> Value | None:
        with contextlib.suppress(Refusal, ValueError):
            return None if text is None else codec.read(self._kind, json.loads(text))
        return None


class Collections:
    """One collection for each kind, so that a screen can watch it."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_kind: dict[type, Collection[Any]] = {}

    def of(self, kind: type[Value]) -> Collection[Value]:
        return self._by_kind.setdefault(kind, Collection(self._storage, kind))


async def changes(*sources: ft.Observable) -> AsyncIterator[None]:
    """Yields at once, and then after each change."""
    changed = asyncio.Event()

    def on_change(*_what: object) -> None:
        changed.set()

    for source in sources:
        source.subscribe(on_change)
    while True:
        changed.clear()
        yield
        await changed.wait()


def parse_object(text: str | None) -> dict[str, Any]:
    """Empty unless the text is a JSON object."""
    with contextlib.suppress(ValueError):
        if isinstance(value := json.loads(text or "{}"), dict):
            return value
    return {}
