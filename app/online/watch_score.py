"""Watching a real table's score."""

from __future__ import annotations

import asyncio
import time
from typing import Any

import flet as ft

from app.client.errors import RefusedError
from app.client.server import Server
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, score_sheet
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_awake_screen, use_task
from app.wording.names import Names
from core import codec
from core.match import sheet
from core.match.record import Record
from core.messages.common import Clock
from core.messages.scores import ScoreView

_LIVE_MINUTES = 2
_TICK_SECONDS = 5


def freshness(seconds: float) -> str:
    """Nothing says whether the keeper is still there, so a score that has stood for a while gives its age.

    >>> freshness(30), freshness(12 * 60 + 30), freshness(7300)
    ('Live', 'Last updated 12 min ago', 'Last updated 2 hours ago')
    """
    if (minutes := int(seconds // 60)) < _LIVE_MINUTES:
        return _("Live")
    if minutes < 2 * 60:
        return _("Last updated {n} min ago").format(n=minutes)
    return ngettext("Last updated {n} hour ago", "Last updated {n} hours ago", minutes // 60)


@ft.component
def WatchScoreScreen(ui: Ui, server: Server, code: str) -> ft.Control:
    record, set_record = ft.use_state(Record())
    trouble, set_trouble = ft.use_state(_("Connecting…"))
    updated_at, set_updated_at = ft.use_state(0.0)

    async def on_event(name: str, data: Any) -> None:
        if not name and (score := codec.read(ScoreView, data)).record and score.updated_at:
            set_record(score.record)
            # The two clocks can differ.
            age = (await server.get(Clock, "clock")).now - score.updated_at
            set_updated_at(time.time() - age)
            set_trouble("")

    async def follow() -> None:
        try:
            await server.follow(
                f"scores/{code}/events", "", on_event, lambda _why: set_trouble(_("Reconnecting…"))
            )
        except RefusedError:
            set_trouble(_("No longer shared"))

    use_task(ui, follow)
    use_awake_screen(ui)
    match, names = record.match, Names.of(record)
    body = [score_sheet.totals(match, names, 68 if ui.display.width < 600 else 120)]
    if match.winner is not None:
        body.insert(0, score_sheet.winner_banner(match, names))
    if rows := score_sheet.sheet_rows(sheet.rows(record.rules, record.events), names, None):
        body.append(kit.card(kit.column(rows, 0), ft.Padding.symmetric(horizontal=14, vertical=4)))
    status = _Status(ui, trouble or ("" if match.winner is None else _("Final score")), updated_at)
    return frame(
        ui.display,
        [
            title_bar(ui, _("Match to {target}").format(target=match.rules.target)),
            status,
            kit.scrolling(body),
        ],
    )


@ft.component
def _Status(ui: Ui, words: str, updated_at: float) -> ft.Control:
    """With no `words`, how fresh the score is."""
    _ticks, set_ticks = ft.use_state(0)

    async def tick() -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            set_ticks(lambda ticks: ticks + 1)

    use_task(ui, tick)
    words = words or freshness(time.time() - updated_at)
    return kit.announced(kit.muted(words, 16, weight=kit.MEDIUM, text_align=kit.CENTRE))
