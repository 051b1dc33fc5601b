"""Tonight's tally, its matches, and the picture of them that ends the evening."""

from __future__ import annotations

from functools import partial
from typing import Any

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.picture import closing_picture
from app.club.hooks import use_books
from app.club.job import ClubJob
from app.club.sharing.links import send_results
from app.state.navigator import HOME
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, watch
from app.widgets.sharing import share
from core.club.evening.log import Log
from core.club.evening.state import Evening, TableMatch, title
from core.club.evening.tally import Standing, best_of, tally
from core.club.ladder import Ladder
from core.club.seasons import latest_season
from core.match.seats import TEAMS, Team


def tally_card(evening: Evening) -> list[ft.Control]:
    standings = tally(evening)
    if not standings:
        return []
    best = best_of(standings)
    column: dict[str, Any] = {"width": theme.scaled(62), "text_align": ft.TextAlign.RIGHT}

    def line(standing: Standing) -> ft.Control:
        ink = theme.ACCENT if standing in best else theme.INK
        parts = [
            kit.text(title(standing.who), 17, ink, weight=kit.MEDIUM, expand=True),
            kit.text(wording.won_lost(standing), 18, ink, weight=kit.BOLD, **column),
            kit.muted(wording.difference(standing), 15, **column),
        ]
        row = ft.Container(kit.row(parts, 0), padding=ft.Padding.symmetric(vertical=11))
        return kit.named(wording.standing_line(standing), row, container=True)

    heads = [kit.muted(words, 12, **column) for words in (_("won–lost"), _("points"))]
    heading = ft.Container(kit.heading(_("Tonight"), 14, theme.MUTED), expand=True)
    return [
        ft.Container(kit.row([heading, *heads], 0), padding=ft.Padding.only(right=14)),
        kit.card(kit.column(list(map(line, standings)), 0), ft.Padding.symmetric(horizontal=14, vertical=4)),
    ]


@ft.component
def ResultsScreen(ui: ClubJob, log: Log, undo: ft.Control) -> ft.Control:
    evening, books, copy = log.evening, use_books(ui), ui.club.copy
    picture: ft.Ref[ft.Screenshot] = ft.use_memo(ft.Ref, [])

    async def count() -> Ladder | None:
        return await books.ladder(latest_season(books.seasons)) if books else None

    async def send() -> None:
        assert picture.current is not None
        png = await picture.current.capture(pixel_ratio=3)
        await (send_results(ui, copy, png) if copy else share(ui, wording.results_text(evening), png))

    watch(ui.club)
    ladder = use_loaded(ui, count, [books])
    name = copy.membership.name if copy else wording.evening_name(evening.settings)
    shown = closing_picture(log, name, ladder.standings if ladder else [], books.next_at if books else None)
    body = [
        ft.Screenshot(ft.Container(shown, bgcolor=theme.BACKGROUND, padding=4), ref=picture),
        *tally_card(evening),
        *([kit.muted(_("Tap a match to correct it"), text_align=kit.CENTRE)] if evening.matches else []),
        *(_match_card(ui, match) for match in reversed(evening.matches)),
    ]
    others = [
        kit.button(_("New evening"), partial(ui.navigator.open, routes.evening("new")), expand=True),
        ladder_button(ui),
    ]
    return frame(
        ui.display,
        [
            title_bar(ui, _("Results"), undo, parent=HOME if evening.finished else routes.EVENING),
            kit.scrolling(body),
            *([kit.row(others, 8)] if evening.finished else []),
            kit.main_button(_("Send the picture"), (lambda: ui.run(send())) if ladder else None),
        ],
    )


def ladder_button(ui: Ui) -> ft.Control:
    return kit.button(_("Season ladder"), partial(ui.navigator.open, routes.LADDER), expand=True)


def _match_card(ui: Ui, match: TableMatch) -> ft.Control:
    def line(team: Team) -> ft.Control:
        weight = kit.BOLD if match.winner is team else None
        total = _("unfinished") * (team is Team.A) if match.winner is None else str(match.totals[team])
        name = kit.text(title(match.teams[team]), weight=weight, expand=True)
        return kit.row([name, kit.text(total, weight=weight)])

    spoken = wording.versus(match.teams) if match.winner is None else wording.score(match.teams, match.totals)
    on_tap = partial(ui.navigator.open, routes.match(match.id))
    return kit.link_card(kit.column(list(map(line, TEAMS)), 2), spoken, on_tap)
