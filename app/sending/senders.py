"""Which job sends each kind of letter, and the letters that follow from a change to what is stored."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from app.application import App
from app.state.club import ONLY, SeasonStart, SharedClub
from app.state.match_links import LiveScore, report_letter, stop_score_letter
from app.state.outbox import DAY, Letter
from core.match.fair_deal import digest

if TYPE_CHECKING:
    from app.client.server import Server

_SENDERS = {
    "report": "tournament.at_table.reports.send_report",
    "score": "scorekeeper.live_score.send_score",
    "stop_score": "scorekeeper.live_score.send_stop",
    "leave": "online.seats.send_leaving",
    "club": "club.sending.send_to_club",
}
"""Each is imported once a letter of its kind waits, since it brings in httpx."""
_CLUB_PAUSE_SECONDS = 3


async def start_sending(app: App) -> None:
    await app.outbox.start({kind: partial(_send, app) for kind in _SENDERS})
    posted = {letter.about for letter in app.outbox.letters if letter.kind == "report"}
    for match_id, entry in (await app.entries.all()).items():
        # It is from an earlier release, or the app was closed just as it was filed.
        if entry.status == "waiting" and match_id not in posted:
            await app.outbox.post(report_letter(match_id, entry))
    app.run_alone("live scores", lambda: _follow_scores(app))
    app.run_alone("club", lambda: _follow_club(app))


async def _send(app: App, letter: Letter, server: Server) -> None:
    await app.find(_SENDERS[letter.kind])(letter, server)


async def _changes(*sources: ft.Observable) -> AsyncIterator[None]:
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


async def _follow_scores(app: App) -> None:
    async for _change in _changes(app.matches, app.live_scores):
        with contextlib.suppress(OSError):  # With storage full, the next change posts it.
            for match_id, share in (await app.live_scores.all()).items():
                await _post_if_changed(app, match_id, share)


async def _post_if_changed(app: App, match_id: str, share: LiveScore) -> None:
    if (text := await app.matches.text(match_id)) is None:
        await app.outbox.post(stop_score_letter(share))
        await app.live_scores.remove(match_id)
    elif (newest := digest(text)) != share.sent:
        await app.outbox.post(Letter("score", match_id, share.server, share.code, until=time.time() + DAY))
        await app.live_scores.change(
            match_id, lambda now: replace(now, sent=newest) if now.code == share.code else now
        )


async def _follow_club(app: App) -> None:
    clubs, seasons, seen = app.collection(SharedClub), app.collection(SeasonStart), None
    async for _change in _changes(app.matches, app.players, seasons, clubs):
        await asyncio.sleep(_CLUB_PAUSE_SECONDS)
        now = (app.matches.saves, app.players.now, seasons.revision, clubs.revision)
        if now != seen and (club := await clubs.get(ONLY)):
            await app.outbox.post(Letter("club", club.code, club.server))
        seen = now
