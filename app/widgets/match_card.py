"""A stored match as a card in a list."""

from __future__ import annotations

import flet as ft

from app import routes
from app.state.app import App
from app.texts import _
from app.widgets import kit, theme
from app.widgets.pair_name import pair_name
from app.wording import Names, score_line, when
from core.seats import TEAMS, Team
from core.summary import Summary


def match_card(app: App, summary: Summary) -> ft.Control:
    names = Names(summary.teams)
    state = _("Game {n}").format(n=summary.games + 1) if summary.winner is None else names.won(summary.winner)
    note = " · ".join(filter(None, [state, when(summary.started)]))

    def line(team: Team) -> ft.Control:
        ink = theme.TEAM_INK[team]
        name = ft.Container(pair_name(names, team, 17), expand=True)
        return kit.row([name, kit.figure(str(summary.totals[team]), 24, ink)])

    inside = kit.column([*map(line, TEAMS), kit.muted(note, 13, lines=1)], 2)
    name = f"{score_line(names, summary.totals)}. {note}"
    route = routes.table if summary.is_played and summary.winner is None else routes.match
    return kit.link_card(inside, name, lambda: app.navigator.open(route(summary.id)))
