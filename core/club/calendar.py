"""When a club meets next, going by when it has played."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median_low

_BETWEEN_EVENINGS = timedelta(hours=8)
_LOOK_BACK_SECONDS = 10 * 7 * 24 * 3600
_LEAST_MATCHES = 2


def next_evening(matches: Iterable[float], at: float) -> datetime | None:
    """From when matches began, in Unix time. None until a weekday has had two evenings."""
    now = datetime.fromtimestamp(at)  # noqa: DTZ006 - the club meets by the wall clock, in summer too
    recent = (one for one in matches if 0 <= at - one < _LOOK_BACK_SECONDS)
    evenings: list[list[datetime]] = []
    for began in map(datetime.fromtimestamp, sorted(recent)):
        if not evenings or began - evenings[-1][-1] > _BETWEEN_EVENINGS:
            evenings.append([])
        evenings[-1].append(began)
    by_weekday = defaultdict(list)
    for first in (evening[0] for evening in evenings if len(evening) >= _LEAST_MATCHES):
        by_weekday[first.weekday()].append(first)
    return min(filter(None, (_after(starts, now) for starts in by_weekday.values())), default=None)


def _after(starts: list[datetime], now: datetime) -> datetime | None:
    """One missed evening is a holiday. After two, the club may have stopped."""
    if not (gaps := [later.date() - earlier.date() for earlier, later in pairwise(starts)]):
        return None
    usual = median_low(start.time() for start in starts)
    last = datetime.combine(
        starts[-1], usual.replace(minute=usual.minute // 30 * 30, second=0, microsecond=0)
    )
    return next((due for times in (1, 2) if (due := last + times * min(gaps)) > now), None)
