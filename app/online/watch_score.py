"""Watching a real table's score."""

from __future__ import annotations

from typing import Any

import flet as ft

from app.client.errors import RefusedError
from app.client.server import Server
from app.state.app import App
from app.texts import _
from app.widgets import kit, score_sheet
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_awake_screen, use_task
from app.wording import Names
from core import sheet
from core.formats.record_json import read_record
from core.record import Record


@ft.component
def WatchScoreScreen(app: App, server: Server, code: str) -> ft.Control:
    record, set_record = ft.use_state(Record())
    state, set_state = ft.use_state(_("Connecting…"))

    async def on_event(name: str, data: Any) -> None:
        if not name and data["record"]:
            set_record(read_record(data["record"]))
            set_state(_("Live"))

    async def follow() -> None:
        try:
            await server.follow(
                f"scores/{code}/events", "", on_event, lambda _why: set_state(_("Reconnecting…"))
            )
        except RefusedError:
            set_state(_("No longer shared"))

    use_task(app, follow)
    use_awake_screen(app)
    match, names = record.match, Names(record.teams)
    body = [score_sheet.totals(match, names, 68 if app.display.width < 600 else 120)]
    if match.winner is not None:
        body.insert(0, score_sheet.winner_banner(match, names))
    if rows := score_sheet.sheet_rows(sheet.rows(record.rules, record.events), names, None):
        body.append(kit.card(kit.column(rows, 0), ft.Padding.symmetric(horizontal=14, vertical=4)))
    status = kit.announced(kit.muted(state, weight=kit.MEDIUM))
    return frame(
        app.display,
        [
            title_bar(app, _("Match to {target}").format(target=match.rules.target), status),
            kit.scrolling(body),
        ],
    )
