"""Where the device keeps its club's latest evening."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

from app.device.storage import Storage
from app.state.match_links import EveningUnderWay, is_tonight
from core import codec
from core.club.evening.log import Log
from core.errors import Refusal

KEY = "evening/latest"


def under_way(log: Log) -> dict[str, str | None]:
    """The cache to store with it."""
    evening = log.evening
    cache = EveningUnderWay(log.started, evening.settings.name, [match.id for match in evening.matches])
    return {cache.PREFIX + cache.NAME: None if evening.finished or not log.events else codec.dumps(cache)}


async def drop_if_erased(storage: Storage, erased: Callable[[str], bool]) -> None:
    """If the latest evening is over and one of its matches was erased, as when a player is forgotten."""
    with contextlib.suppress(Refusal):
        log = codec.loads(Log, text := await storage.get(KEY) or "")
        is_over = log.evening.finished or not is_tonight(log.started)
        if is_over and any(erased(match.id) for match in log.evening.matches):
            await storage.swap(KEY, text, None, under_way(Log()))
