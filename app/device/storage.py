"""Where the device keeps text by key: IndexedDB in a browser, files anywhere else."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Protocol

from app.device import indexed_db, web_page


class Storage(Protocol):
    """Each method raises OSError when the device refuses, with ENOSPC if it is full."""

    async def get(self, key: str) -> str | None: ...

    async def keys(self, prefix: str) -> list[str]: ...

    async def items(self, prefix: str) -> dict[str, str]: ...

    async def swap(
        self, key: str, old: str | None, new: str | None, derived: Mapping[str, str | None] = ...
    ) -> bool:
        """Replace `old` with `new` durably, or return False if something else is stored.

        None is an absent key. `derived` keys are caches of this one: after a crash they may be
        missing, but never stale.
        """

    async def write(self, items: Mapping[str, str | None]) -> None:
        """Durably and in order, over whatever is there. For keys that tabs can't disagree on."""

    def on_change(self, callback: Callable[[list[str]], None]) -> None:
        """Call back with the keys that another tab has changed, where the platform tells."""


class BrowserStorage:
    get = staticmethod(indexed_db.db_get)
    keys = staticmethod(indexed_db.db_keys)
    items = staticmethod(indexed_db.db_items)
    on_change = staticmethod(indexed_db.on_db_change)

    async def swap(
        self, key: str, old: str | None, new: str | None, derived: Mapping[str, str | None] = {}
    ) -> bool:
        return await indexed_db.db_commit({key: old}, {key: new, **derived})

    async def write(self, items: Mapping[str, str | None]) -> None:
        await indexed_db.db_commit({}, items)


def open_storage() -> Storage:
    if web_page.IN_BROWSER:
        return BrowserStorage()
    # Its libraries aren't in the browser's download.
    from app.device.file_storage import FileStorage, default_folder

    return FileStorage(default_folder())
