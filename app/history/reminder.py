"""When to remind the person of a backup: after each ten finished matches that are in none."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from app.state.app import App
from app.state.collection import StoredValue

REMIND_AFTER = 10
_NAME = "backup"


@dataclass(frozen=True)
class Uncounted(StoredValue):
    """The finished matches that were exported or imported, or for which a reminder was declined."""

    PREFIX = "reminder/"

    ids: tuple[str, ...] = ()

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        return cls(tuple(map(str, stored.get("ids", ()))))


async def is_due(app: App) -> bool:
    return len(await app.matches.finished_ids() - await _uncounted(app)) >= REMIND_AFTER


async def stop_counting(app: App, ids: Iterable[str]) -> None:
    kept = (await _uncounted(app)).union(ids) & await app.matches.finished_ids()
    with contextlib.suppress(OSError):  # With storage full, an export must still end well.
        await app.collection(Uncounted).put(_NAME, Uncounted(tuple(sorted(kept))))


async def put_off(app: App) -> None:
    await stop_counting(app, await app.matches.finished_ids())


async def _uncounted(app: App) -> set[str]:
    return set((await app.collection(Uncounted).get(_NAME) or Uncounted()).ids)
