"""An online table from lobby to rematch, under a strip that says how the connection stands."""

from __future__ import annotations

import asyncio
import math
from functools import partial

import flet as ft

from app import routes
from app.online import table_menu
from app.online.lobby import LobbyScreen
from app.online.remote_table import RemoteTable
from app.state.app import App
from app.table.screen import TableScreen
from app.table.tools import Tool
from app.texts import _
from app.widgets import kit, score_sheet, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, use_once, use_taps_allowed, use_task
from app.widgets.slots import Review
from app.widgets.strip import strip
from app.wording import Names
from core.formats.record_json import read_record
from core.match import Match
from core.record import Record
from core.seats import SEATS
from core.table import Phase


@ft.component
def RemoteTableScreen(app: App, table: RemoteTable, reviewing: tuple[str, ...], review: Review) -> ft.Control:
    """`reviewing` is a match's id and a game's number. The seat stays connected meanwhile."""
    use_task(app, lambda: app.retry_or_leave(table.run))
    react = ft.use_memo(lambda: Tool(_("React"), "R", lambda: app.run(table_menu.react(app, table))), [])
    if table.unseated or table.public.expired:
        why = _("Nobody played here for a long time, so this table has closed.")
        if table.unseated:
            why = _("You no longer have a seat here: it moved to another device, or the host removed you.")
        return kit.keyed("closed", frame(app.display, [title_bar(app, table.public.code), kit.text(why)]))
    if len(reviewing) == 2:
        body = kit.keyed("review", _Review(app, table, review, *reviewing))
    elif table.view.phase is Phase.LOBBY:
        body = kit.keyed("lobby", LobbyScreen(app, table))
    elif table.is_over:
        body = kit.keyed("over", _OverScreen(app, table))
    else:
        body = kit.keyed("table", TableScreen(app, table, partial(table_menu.open_menu, app, table), react))
    return kit.column([_deal_warning(table), _Strip(app, table), body], 0)


def _deal_warning(table: RemoteTable) -> ft.Control:
    """Deals that check out are mentioned once, at the match's end. A failure stays on every screen."""
    if not table.deal_failed:
        return ft.Container(height=0)
    words = kit.text(table.deal_note(), 18, theme.BACKGROUND, weight=kit.BOLD, text_align=kit.CENTRE)
    return ft.Container(kit.announced(words), bgcolor=theme.ALERT, padding=8)


@ft.component
def _Strip(app: App, table: RemoteTable) -> ft.Control:
    left = table.seconds_left
    _ticks, set_ticks = ft.use_state(0)

    async def tick() -> None:
        while table.seconds_left:
            await asyncio.sleep(1)
            set_ticks(lambda ticks: ticks + 1)

    def vote_against(seat: int) -> kit.Tap:
        return lambda: app.run(table.send(type="vote_out", seat=seat))

    use_task(app, tick, [table.public.deadline])
    voted = [
        (s, who)
        for s in SEATS
        if (who := table.public.players[s])
        and who.votes
        and not who.stood_in
        and table.own_seat not in (None, s, *who.votes)
    ]
    if table.trouble:
        return strip(table.trouble)
    if table.stood_in:
        return strip(
            _("A bot is playing your seat."), _("I’m back"), lambda: app.run(table.send(type="back"))
        )
    if voted:
        seat, player = voted[0]
        return strip(
            _("Has {player} left? A bot can play that seat.").format(player=player.name),
            _("Agree"),
            vote_against(seat),
        )
    if table.public.timer is None or table.view.phase in (Phase.LOBBY, Phase.OVER):
        return ft.Container(height=0)
    words = "" if left is None else _("{n} s left").format(n=math.ceil(left))
    return ft.Container(
        kit.text(words, 14, theme.ACCENT if table.view.actions else theme.MUTED, text_align=kit.CENTRE),
        height=theme.scaled(20),
    )


@ft.component
def _Review(app: App, table: RemoteTable, review: Review, match_id: str, game: str) -> ft.Control:
    parent, path = (
        routes.same_code(app.navigator.route),
        f"tables/{table.public.code}/record?match={match_id}",
    )
    reply = use_loaded(app, lambda: table.server.call("GET", path))
    record = ft.use_memo(lambda: read_record(reply) if reply else Record(), [bool(reply)])
    if number := routes.played_game(record, game):
        return kit.keyed("review", review(app, record, number, parent))
    return kit.keyed(
        "none", frame(app.display, [title_bar(app, _("Game {n}").format(n=game), parent=parent)])
    )


@ft.component
def _OverScreen(app: App, table: RemoteTable) -> ft.Control:
    known, names, taps_allowed = table.view.known, Names(table.teams), use_taps_allowed(app)
    match = Match(known.rules, known.totals, winner=known.winner, ended_early=known.ended_early)
    rematch, leave = (
        use_once(app, lambda: table.send(type="rematch")),
        use_once(app, lambda: table_menu.leave(app, table)),
    )
    body = [
        score_sheet.winner_banner(match, names),
        score_sheet.totals(match, names, 52),
        kit.muted(table.deal_note(), text_align=kit.CENTRE, visible=not table.deal_failed),
    ]
    buttons = []
    if table.token:
        body.append(
            kit.button(
                _("Score sheet and replays"), lambda: app.navigator.open(routes.match(table.public.match_id))
            )
        )
        buttons = [
            kit.button(_("Leave"), leave if taps_allowed else None, size=20, height=56, expand=True),
        ]
        if not table.public.fixture:
            buttons.append(kit.main_button(_("Rematch"), rematch if taps_allowed else None, expand=True))
    return frame(
        app.display,
        [
            title_bar(app, _("Table {code}").format(code=table.public.code)),
            kit.scrolling(body),
            kit.row(buttons),
        ],
    )
