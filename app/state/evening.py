"""Where the device keeps its club's latest evening."""

from __future__ import annotations

import contextlib
from collections.abc import Collection

from app.device.storage import Storage
from app.state.match_links import EveningUnderWay, is_tonight
from core import codec
from core.club.evening.log import Log
from core.errors import Refusal
from core.match.names import fold

KEY = "evening/latest"


def under_way(log: Log) -> dict[str, str | None]:
    """The cache to store with it."""
    evening = log.evening
    cache = EveningUnderWay(log.started, evening.settings.name, [match.id for match in evening.matches])
    return {cache.PREFIX + cache.NAME: None if evening.finished or not log.events else codec.dumps(cache)}


async def forget_evening_of(storage: Storage, folded_names: Collection[str]) -> None:
    """Drops the latest evening if it is over, and one of these people came to it."""
    with contextlib.suppress(Refusal):
        log = codec.loads(Log, text := await storage.get(KEY) or "")
        came = (fold(name) for who in log.evening.turns for name in who)
        if (log.evening.finished or not is_tonight(log.started)) and any(one in folded_names for one in came):
            await storage.swap(KEY, text, None, under_way(Log()))
