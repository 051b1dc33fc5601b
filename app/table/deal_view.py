"""The middle of the felt before the first tile: who starts and why, and a new hand's choices."""

from __future__ import annotations

from functools import partial

import flet as ft

from app.table import commentary
from app.table.felt import PALE, TEAM_COLOURS, centred, on_felt
from app.table.hand.control import HandControl
from app.table.line.layout import Box
from app.table.session import TableSession
from app.texts import _
from app.widgets import kit, theme
from app.widgets.tile import drawn_tile
from core.match.events import LayDown
from core.match.seats import TEAMS, PerTeam, Team
from core.match.tiles import Tile
from core.table.state import Defer


def deal_view(session: TableSession, control: HandControl, room: Box) -> ft.Control:
    view, known, roomy = session.view, session.view.known, room.height > 420
    choices = {type(action): partial(control.do, action) for action in view.actions}
    size = 20 if roomy and room.width > 400 else 16
    parts: list[ft.Control] = []

    def words(value: str, size: float, colour: str, share: float) -> ft.Control:
        return kit.fitted(value, size, colour, (room.width, room.height * share), text_align=kit.CENTRE)

    def button(label: str, on_tap: kit.Tap) -> ft.Control:
        return kit.button(label, on_tap, fill=theme.KEY, width=min(room.width, 240), height=52)

    is_first_deal = control.memory.is_first_visit and not (known.games or known.laid_down)
    if known.drawn and is_first_deal and (roomy or LayDown not in choices):
        parts.append(_opening_draw(known.drawn, min(56, room.height / 8), size))
    parts.append(words(commentary.about_the_deal(view, session.names), size + 2, theme.IVORY, 0.3))
    if LayDown in choices:
        parts.append(words(commentary.cost_of_laying_down(view), size, theme.GOLD, 0.36))
        parts.append(button(_("Lay down"), choices[LayDown]))
    if Defer in choices:
        parts.append(button(_("You open, partner"), choices[Defer]))
    return centred(parts, 16 if roomy else 6)


def _opening_draw(drawn: PerTeam[Tile], half: float, size: float) -> ft.Control:
    low, high = sorted(drawn, key=lambda tile: tile.rank)

    def turned_up(team: Team) -> ft.Control:
        edge = ft.Border.all(3, TEAM_COLOURS[team])
        return ft.Container(drawn_tile(drawn[team], half), border=edge, border_radius=half / 4, padding=2)

    spoken = _("{high} beat {low} in the draw").format(high=high, low=low)
    tiles = kit.row([turned_up(team) for team in TEAMS], 12, tight=True)
    return kit.named(spoken, centred([on_felt(_("Opening draw"), size, PALE), tiles], 6), container=True)
