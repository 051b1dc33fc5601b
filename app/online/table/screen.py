"""An online table from lobby to rematch, under a strip that says how the connection stands."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.online import seats
from app.online.job import OnlineJob
from app.online.seen_deals import Verdict
from app.online.table import menu
from app.online.table.alerts import use_alerts
from app.online.table.latecomer import LatecomerStrip
from app.online.table.lobby import LobbyScreen
from app.online.table.remote_table import RemoteTable
from app.online.table.strips import Countdown, TableStrip
from app.online.table.wording import deal_note
from app.state.ui import Ui
from app.table.hand.tools import Tool
from app.table.screen import TableScreen
from app.texts import _
from app.widgets import kit, score_sheet, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, use_once, use_taps_allowed, use_task
from app.widgets.slots import Review
from app.wording.names import Names
from core.match.state import Match
from core.table.state import Phase


@ft.component
def RemoteTableScreen(
    job: OnlineJob, table: RemoteTable, reviewing: tuple[str, ...], review: Review, open_again: kit.Tap | None
) -> ft.Control:
    """`reviewing` is a match's id and a game's number. The seat stays connected meanwhile.

    `open_again` is given to someone who came to play, and looks for their seat again.
    """
    use_alerts(job, table)
    use_task(job, lambda: job.retry_or_leave(table.run))
    open_menu = ft.use_memo(lambda: partial(menu.open_menu, job, table), [])
    react = ft.use_memo(
        lambda: Tool(_("React"), "R", lambda: job.run(menu.react(job, table)), ft.Icons.CHAT_BUBBLE_OUTLINE),
        [],
    )
    if table.unseated or table.public.expired:
        why = _("Nobody played here for a long time, so this table has closed.")
        if table.public.fixture:
            why = _(
                "This table has closed: the desk voided it, or nobody played. Scan your table’s card again."
            )
        if table.unseated:
            why = _("You no longer have a seat here: it moved to another device, or the host removed you.")
        return kit.keyed("closed", frame(job.display, [title_bar(job, table.public.code), kit.text(why)]))
    if len(reviewing) == 2:
        body = kit.keyed("review", _Review(job, table, review, *reviewing))
    elif table.view.phase is Phase.LOBBY:
        body = kit.keyed("lobby", LobbyScreen(job, table))
    elif table.is_over:
        body = kit.keyed("over", _OverScreen(job, table))
    else:
        body = kit.keyed("table", TableScreen(job, table, open_menu, react))
    late = [LatecomerStrip(job, table, open_again)] if open_again and table.is_spectator else []
    strips = [_deal_warning(table), _final_label(table), TableStrip(job, table), *late, Countdown(job, table)]
    return kit.column([*strips, body], 0)


def _final_label(table: RemoteTable) -> ft.Control:
    final = table.public.final
    words = _("Second final") if final == 2 else _("Final")
    return kit.text(words, 15, theme.ACCENT, weight=kit.BOLD, text_align=kit.CENTRE, visible=bool(final))


def _deal_warning(table: RemoteTable) -> ft.Control:
    """Deals that check out are mentioned once, at the match's end. A failure stays on every screen."""
    if table.verdict is not Verdict.FAILED:
        return ft.Container(height=0)
    words = kit.text(deal_note(table.verdict), 18, theme.BACKGROUND, weight=kit.BOLD, text_align=kit.CENTRE)
    return ft.Container(kit.announced(words), bgcolor=theme.ALERT, padding=8)


@ft.component
def _Review(ui: Ui, table: RemoteTable, review: Review, match_id: str, game: str) -> ft.Control:
    parent = routes.same_code(ui.navigator.route)
    record = use_loaded(ui, lambda: seats.fetch_record(table.server, table.public.code, match_id))
    if record and (number := routes.played_game(record, game)):
        return kit.keyed("review", review(record, number, parent))
    return kit.keyed("none", frame(ui.display, [title_bar(ui, _("Game {n}").format(n=game), parent=parent)]))


@ft.component
def _OverScreen(job: OnlineJob, table: RemoteTable) -> ft.Control:
    known, names, taps_allowed = table.view.known, Names(table.teams), use_taps_allowed(job)
    match = Match(known.rules, known.totals, winner=known.winner, ended_early=known.ended_early)
    rematch, leave = use_once(job, table.rematch), use_once(job, lambda: menu.leave(job, table))
    body = [
        score_sheet.winner_banner(match, names),
        score_sheet.totals(match, names, 120 if table.is_spectator and job.display.width >= 600 else 52),
        kit.muted(
            deal_note(table.verdict), text_align=kit.CENTRE, visible=table.verdict is not Verdict.FAILED
        ),
    ]
    buttons = []
    if table.token:
        body.append(
            kit.button(_("Score sheet and replays"), lambda: job.navigator.open(routes.match(table.match_id)))
        )
        buttons = [
            kit.button(_("Leave"), leave if taps_allowed else None, size=20, height=56, expand=True),
        ]
        if not table.public.fixture:
            label = _("Rematch") if table.public.match_id == table.match_id else _("Join the rematch")
            buttons.append(kit.main_button(label, rematch if taps_allowed else None, expand=True))
    return frame(
        job.display,
        [
            title_bar(job, _("Table {code}").format(code=table.public.code)),
            kit.scrolling(body),
            kit.row(buttons),
        ],
    )
