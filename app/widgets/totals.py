"""The teams' totals, to read from across a table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import flet as ft

from app.texts import _
from app.widgets import kit, text_fit, theme
from app.widgets.measured import Measured, Size
from app.widgets.pair_name import needs_two_lines, pair_name
from app.wording.names import Names
from core.match.seats import Team
from core.match.state import Match

_PADDING, _EDGE = 10, 2
_DIGIT_WIDTH = 0.58


@dataclass(frozen=True)
class _Type:
    figure: int
    name: int
    name_lines: int

    @property
    def note(self) -> float:
        return max(13, 0.75 * self.name)


def totals(match: Match, names: Names, guess: Size, **more: Any) -> ft.Control:
    """They fill the room that `height` or `expand` gives them. `guess` is about how large that is."""

    def draw(sizes: _Type, **measuring: Any) -> ft.Control:
        cards = [_card(match, names, team, sizes) for team in names.sides]
        both = kit.announced(kit.row(cards, vertical_alignment=ft.CrossAxisAlignment.STRETCH))
        return ft.Container(both, **more, **measuring)

    return Measured(lambda room: _type_for(match, names, room), draw, guess)


def _type_for(match: Match, names: Names, room: Size) -> _Type:
    card = (room[0] + theme.GAP) / len(names.sides) - theme.GAP, room[1]
    width, height = (side - 2 * (_PADDING + _EDGE) for side in card)
    name = round(max(15, min(width / 12, height / 12, 32)))
    lines = 2 if height > 140 and needs_two_lines(names, name, width) else 1
    words = theme.scaled(lines * name + _Type(0, name, lines).note) * text_fit.LINE_HEIGHT
    digits = max(2, *(len(str(total)) for total in match.totals))
    figure = min(width / (digits * _DIGIT_WIDTH), height - words - name * 1.2)
    return _Type(max(20, int(figure / 4) * 4), name, lines)


def _card(match: Match, names: Names, team: Team, sizes: _Type) -> ft.Control:
    total, target, ink = match.totals[team], match.rules.target, theme.TEAM_INK[team]
    if match.winner is None:
        note = _("{points} to go").format(points=max(target - total, 0))
        marked = match.starter is not None and match.starter.team is team
    else:
        marked = match.winner is team
        note = (_("Winner") if names.are_alone else _("Winners")) if marked else " "
    name = ft.Container(
        pair_name(names, team, sizes.name, two_lines=sizes.name_lines > 1, centred=True),
        height=theme.scaled(sizes.name) * text_fit.LINE_HEIGHT * sizes.name_lines + 1,
        alignment=ft.Alignment.CENTER,
    )
    figure = kit.figure(str(total), sizes.figure, ink, line_height=1)
    bar = ft.ProgressBar(
        min(max(total / target, 0), 1),
        bar_height=sizes.name / 2,
        color=ink,
        bgcolor=theme.RULE,
        border_radius=8,
    )
    parts = [
        name,
        ft.Container(figure, alignment=ft.Alignment.CENTER, expand=True),
        ft.Container(bar, padding=ft.Padding(4, 0, 4, sizes.name / 3)),
        kit.muted(note, sizes.note, text_align=kit.CENTRE, weight=kit.MEDIUM),
    ]
    spoken = kit.named(
        f"{names.team(team)} {total}, {note}".rstrip(", "), kit.column(parts, 0), container=True
    )
    return kit.card(spoken, _PADDING, border=ft.Border.all(_EDGE, ink if marked else theme.CARD), expand=True)
