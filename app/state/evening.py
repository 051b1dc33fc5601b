"""Where the device keeps its club's latest evening."""

from __future__ import annotations

from app.state.match_links import EveningUnderWay
from core import codec
from core.club.evening.log import Log

KEY = "evening/latest"


def under_way(log: Log) -> dict[str, str | None]:
    """The cache to store with it."""
    evening = log.evening
    cache = EveningUnderWay(log.started, evening.settings.name, [match.id for match in evening.matches])
    return {cache.PREFIX + cache.NAME: None if evening.finished or not log.events else codec.dumps(cache)}
