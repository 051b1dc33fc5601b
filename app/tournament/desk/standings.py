"""Standings by wins, margin and points: a row for each team, and a round robin's cross table."""

from __future__ import annotations

from collections.abc import Sequence

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament.base_desk import Desk
from app.tournament.format_wording import figures, signed
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from core.tournament.explaining import cross_table
from core.tournament.views import Entrant, Fixture, Stage

_WIDTHS = (38, 46, 40)
_CELL, _NAMES, _LETTERS = 68, 140, 15


def _line(place: ft.Control, name: ft.Control, cells: Sequence[ft.Text]) -> ft.Control:
    for cell, width in zip(cells, _WIDTHS, strict=True):
        cell.width, cell.text_align, cell.no_wrap = theme.scaled(width), ft.TextAlign.RIGHT, True
    return kit.row([ft.Container(place, width=theme.scaled(25)), ft.Container(name, expand=True), *cells], 2)


def headings() -> ft.Control:
    titles = [kit.muted(title, 12) for title in (_("W–L"), _("margin"), _("points"))]
    return ft.Container(_line(kit.muted(""), kit.muted(""), titles), padding=ft.Padding(10, 0, 10, 0))


def standing(team: Entrant, note: str, on_tap: kit.Tap) -> ft.Control:
    cells = [
        kit.text(f"{team.wins}–{team.losses}", 15, weight=kit.BOLD),
        kit.text(signed(team.margin), 15),
        kit.muted(str(team.points), 15),
    ]
    name = kit.column([kit.text(team.name, 16), *([kit.muted(note, 13)] if note else [])], 0)
    inside = _line(kit.muted(str(team.place or "–")), name, cells)
    spoken = [team.name, _("place {n}").format(n=team.place or "–"), figures(team), note]
    return kit.pressable(
        kit.named(". ".join(filter(None, spoken)), inside),
        on_tap,
        fill=theme.CARD,
        padding=ft.Padding(10, 15, 10, 15),
    )


@ft.component
def CrossTableScreen(ui: Ui, desk: Desk) -> ft.Control:
    """Each column of results is one text, so that a large field draws at once."""
    state = desk.state
    teams, met = state.standings, cross_table(state)

    def column(lines: list[str], width: float, ink: str, align: ft.TextAlign) -> ft.Text:
        words = kit.text(
            "\n".join([*lines, ""]), 14, ink, width=theme.scaled(width), text_align=align, no_wrap=True
        )
        words.style = ft.TextStyle(height=2.3, letter_spacing=0)
        return words

    names = [f"{at}  {_shortened(team.name)}" for at, team in enumerate(teams, start=1)]
    results = [
        column(
            [str(at), *(_cell(met.get((team.id, other.id)), team.id) for team in teams)],
            _CELL,
            theme.INK,
            kit.CENTRE,
        )
        for at, other in enumerate(teams, start=1)
    ]
    cards = [ft.Container(each, bgcolor=None if at % 2 else theme.CARD) for at, each in enumerate(results)]
    table = kit.row(
        [
            column(["", *names], _NAMES, theme.ACCENT, ft.TextAlign.LEFT),
            kit.row(cards, 0, scroll=ft.ScrollMode.ALWAYS, expand=True),
        ],
        0,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )
    spoken = kit.named(
        _("The cross table. Standings has the same in words."), table, container=True, image=True
    )
    note = kit.muted(_("Each row has that team’s results, its own total first."))
    bar = title_bar(ui, _("Cross table"), parent=routes.desk(desk.id))
    return frame(ui.display, [bar, note, kit.scrolling([spoken])], panes=2)


def _shortened(name: str) -> str:
    return name if len(name) <= _LETTERS else name[: _LETTERS - 1].rstrip() + "…"


def _cell(match: Fixture | None, team: str) -> str:
    if match is None or match.state is not Stage.DONE:
        return "×" if match is None else "·"
    us = match.slot_of(team) or 0
    if match.score and not match.forfeit:
        return f"{match.score[us]}–{match.score[1 - us]}"
    return _("won") if match.winner == team else _("lost")
