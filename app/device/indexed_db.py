"""Strings by key in the browser's IndexedDB, through `app/web/store.js`.

Each function raises `OSError` when the browser refuses, with `errno.ENOSPC` if storage is full.
"""

import errno
import importlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from app.device import web_page


async def db_get(key: str) -> str | None:
    value: str | None = await _run("get", key)
    return value


async def db_keys(prefix: str) -> list[str]:
    return list(await _run("keys", prefix))


async def db_items(prefix: str) -> dict[str, str]:
    return dict(await _run("items", prefix))


async def db_commit(expected: Mapping[str, str | None], writes: Mapping[str, str | None]) -> bool:
    """Make all the writes, or none and return False if a stored value isn't the one expected.

    None stands for an absent key. True means that the browser has flushed the writes to disk.
    """
    return bool(await _run("commit", list(expected.items()), list(writes.items())))


def on_db_change(callback: Callable[[list[str]], None]) -> None:
    """Call back with the keys of each commit made by another tab."""
    web_page.listen("storeChange", callback)


async def _run(operation: str, *arguments: object) -> Any:
    if not web_page.IN_BROWSER:
        raise OSError(errno.ENOSYS, "IndexedDB exists only in a browser")
    reply = json.loads(await importlib.import_module("bones_store").run(operation, json.dumps(arguments)))
    if "error" in reply:
        raise OSError(errno.ENOSPC if reply["name"] == "QuotaExceededError" else errno.EIO, reply["error"])
    return reply["value"]
