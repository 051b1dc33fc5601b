"""Which job sends each kind of letter, and the letters that follow from a change to what is stored."""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from app.application import App
from app.device import web_page
from app.state.club import MEMBERSHIP, RELEASED_MEMBERSHIP
from app.state.collection import changes
from app.state.match_links import EveningTable, LiveScore, report_letter, stop_score_letter
from app.state.outbox import DAY, Letter
from core.match.fair_deal import digest

if TYPE_CHECKING:
    from app.client.server import Server

_SENDERS = {
    "report": "tournament.at_table.reports.send_report",
    "score": "scorekeeper.live_score.send_score",
    "stop_score": "scorekeeper.live_score.send_stop",
    "leave": "online.seats.send_leaving",
    "club": "club.sharing.sending.send_to_club",
}
"""Each is imported once a letter of its kind waits, since it brings in httpx."""
_CLUB_PAUSE_SECONDS = 3
"""So that the first taps don't wait for the club to load."""


async def start_sending(app: App) -> None:
    await app.outbox.start({kind: partial(_send, app) for kind in _SENDERS})
    posted = {letter.about for letter in app.outbox.letters if letter.kind == "report"}
    for match_id, entry in (await app.entries.all()).items():
        # It is from an earlier release, or the app was closed just as it was filed.
        if entry.status == "waiting" and match_id not in posted:
            await app.outbox.post(report_letter(match_id, entry))
    app.run_alone("live scores", lambda: _follow_scores(app))
    app.run_alone("wait for a club", lambda: _follow_club(app))
    app.run_alone("moved servers", lambda: _follow_server(app))


async def _send(app: App, letter: Letter, server: Server) -> None:
    await app.find(_SENDERS[letter.kind])(letter, server)


async def _follow_scores(app: App) -> None:
    async for _change in changes(app.matches, app.live_scores):
        with contextlib.suppress(OSError):  # With storage full, the next change posts it.
            for match_id, share in (await app.live_scores.all()).items():
                await _post_if_changed(app, match_id, share)


async def _post_if_changed(app: App, match_id: str, share: LiveScore) -> None:
    if (text := await app.matches.text(match_id)) is None:
        await app.outbox.post(stop_score_letter(share))
        await app.live_scores.remove(match_id)
    elif (newest := digest(text)) != share.sent:
        # An evening's table may be sending its result.
        until = None if await app.collection(EveningTable).get(match_id) else time.time() + DAY
        await app.outbox.post(Letter("score", match_id, share.server, share.code, until=until))
        await app.live_scores.change(
            match_id, lambda now: replace(now, sent=newest) if now.code == share.code else now
        )


async def _follow_server(app: App) -> None:
    async for _change in changes(app.preferences):
        if app.known_server not in ("", web_page.facts().url):
            await asyncio.sleep(_CLUB_PAUSE_SECONDS)
            await app.find("sending.following.follow_known_server")()


async def _follow_club(app: App) -> None:
    async for _change in changes(app.other_tabs):
        if await app.storage.get(MEMBERSHIP) or await app.storage.get(RELEASED_MEMBERSHIP):
            await asyncio.sleep(_CLUB_PAUSE_SECONDS)
            await app.find("club.sharing.keeping_up.keep_up")()
            await app.find("club.evening.running.keep_running")()
            return
