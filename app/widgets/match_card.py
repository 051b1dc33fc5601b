"""A stored match as a card in a list."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.pair_name import needs_two_lines, pair_name
from app.widgets.text_fit import width_of
from app.wording.names import Names, score_line
from app.wording.times import when
from core.match.seats import THIRD, Team
from core.match.summary import Summary


def match_card(ui: Ui, summary: Summary) -> ft.Control:
    names = Names(summary.teams)

    def line(team: Team) -> ft.Control:
        name = ft.Container(pair_name(names, team, 17), expand=True)
        return kit.row([name, kit.figure(str(summary.totals[team]), 24, theme.TEAM_INK[team])])

    inside = kit.column([*map(line, names.sides), kit.muted(_note(summary), 13)], 2)
    return kit.link_card(inside, _spoken(summary), partial(_open, ui, summary))


def match_in_play(ui: Ui, summary: Summary, width: float) -> ft.Control:
    """The larger card of the match to carry on with."""
    names, scale = Names(summary.teams), 1 if width < 500 else 1.35
    label = _("Carry on")
    words = kit.text(label, 16 * scale, theme.ON_FILL, weight=kit.MEDIUM)
    onward = ft.Container(
        words, bgcolor=theme.ACCENT_FILL, border_radius=14, padding=ft.Padding(14, 11, 14, 11)
    )
    beside_button = (width - 2 * 14 - 2 * theme.GAP - 28 - theme.scaled(16 * scale) * width_of(label)) / 2
    long_names = THIRD in names.sides or needs_two_lines(names, 15 * scale, beside_button)

    def side(team: Team) -> ft.Control:
        name = pair_name(names, team, 15 * scale)
        total = kit.figure(
            str(summary.totals[team]), (28 if long_names else 36) * scale, theme.TEAM_INK[team]
        )
        if long_names:
            return kit.row([ft.Container(name, expand=True), total])
        return kit.column([name, total], 0, expand=True)

    state = _("Match in play · game {n}").format(n=summary.games + 1)
    sides = [side(team) for team in names.sides]
    if long_names:
        parts = [*sides, kit.row([kit.muted(state, 13 * scale, expand=True), onward])]
    else:
        parts = [kit.muted(state, 13 * scale), kit.row([*sides, onward])]
    inside = kit.named(_spoken(summary), kit.column(parts, 0 if long_names else 6))
    return kit.pressable(
        inside, partial(_open, ui, summary), fill=theme.CARD, padding=ft.Padding(14, 10, 14, 10)
    )


def _note(summary: Summary) -> str:
    names, winner = Names(summary.teams), summary.winner
    state = _("Game {n}").format(n=summary.games + 1) if winner is None else names.won(winner)
    return " · ".join(filter(None, [state, when(summary.started)]))


def _spoken(summary: Summary) -> str:
    return f"{score_line(Names(summary.teams), summary.totals)}. {_note(summary)}"


def _open(ui: Ui, summary: Summary) -> None:
    route = routes.table if summary.is_played and summary.winner is None else routes.match
    ui.navigator.open(route(summary.id))
