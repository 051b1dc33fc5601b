"""What to open straight away: the form or unfinished match that was on screen last, if that was lately."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from typing import Annotated

from app import routes
from app.application import App
from app.online.held_seats import held_seats
from app.state.collection import StoredValue
from core.codec.marks import LENIENT

# Longer than any evening, and over by the next one.
LATELY_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Visit(StoredValue):
    """When a match's screen was last opened. Stored under the match's id, or its online table's code."""

    PREFIX = "visit/"

    at: Annotated[float, LENIENT] = 0


def match_shown(route: str) -> str | None:
    """The id or code of the match that a route shows.

    >>> match_shown("/match/a1/review/2"), match_shown("/c/KXQP"), match_shown("/desk/d1")
    ('a1', 'KXQP', None)
    """
    screen, *rest = route.strip("/").split("/")
    match, _server = routes.code_and_server(rest[0] if rest else "")
    return match if screen in ("match", "table", "c") and match.isalnum() else None


async def note_visit(app: App, match: str, now: float) -> None:
    visits = app.collection(Visit)
    with contextlib.suppress(OSError):  # Without it, the next start only shows Home.
        await visits.put(match, Visit(now))
        for other, visit in (await visits.all()).items():
            if not _is_recent(visit, now):
                await visits.remove(other)


async def form_under_way(app: App, now: float) -> str | None:
    """One with something entered in it, unless a match has been opened since."""
    visits = [visit.at for visit in (await app.collection(Visit).all()).values() if _is_recent(visit, now)]
    return await app.drafts.take_route(since=max([now - LATELY_SECONDS, *visits]))


async def route_under_way(app: App, now: float) -> str | None:
    """`app.matches` must have been loaded."""
    visits = await app.collection(Visit).all()
    recent = {match: visit.at for match, visit in visits.items() if _is_recent(visit, now)}
    if not recent:
        return None
    unfinished = {
        summary.id: (routes.table if summary.is_played else routes.match)(summary.id)
        for summary in app.matches.open
    }
    unfinished |= {
        code: routes.by_code(code)
        for code, seat in (await held_seats(app.storage, app.collections)).items()
        if seat.matches and not seat.left
    }
    last = max(recent.keys() & unfinished.keys(), key=recent.__getitem__, default=None)
    return last and unfinished[last]


def _is_recent(visit: Visit, now: float) -> bool:
    return abs(now - visit.at) < LATELY_SECONDS
