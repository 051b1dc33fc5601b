"""All four hands face up, with their counts: for a game that is over."""

from __future__ import annotations

from collections.abc import Collection

import flet as ft

from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import drawn_tile
from app.wording import Names
from core.seats import SEATS, PerSeat, Seat, Team
from core.tiles import Hand, count_pips


def open_hands(
    hands: PerSeat[Hand], names: Names, marked: Collection[Seat], width: float, largest: float, most: int = 0
) -> ft.Control:
    """Tiles are sized for `most` in a hand, or else for the longest hand shown."""
    name_width = min(160, width * 0.3)
    half = min(largest, (width - name_width - 60) / max(most, *map(len, hands), 1) - 3)
    rows = [
        _OpenHand(
            names.seat(seat),
            seat.team,
            tuple(sorted(hands[seat], reverse=True)),
            seat in marked,
            name_width,
            half,
        )
        for seat in SEATS
    ]
    return kit.column(rows, 2)


@memo
@ft.component
def _OpenHand(name: str, team: Team, hand: Hand, marked: bool, name_width: float, half: float) -> ft.Control:
    ink, count = theme.TEAM_INK[team], count_pips(hand)
    tiles = [drawn_tile(tile, half, upright=True) for tile in hand] or [kit.muted(_("out"))]
    line = kit.row(
        [
            kit.text(name, 15, ink, lines=1, width=name_width, weight=kit.BOLD if marked else None),
            kit.row(tiles, 3, expand=True, height=2 * half),
            kit.figure(str(count), 20, ink),
        ],
        4,
    )
    spoken = _("{player} counts {count}: {tiles}").format(
        player=name, count=count, tiles=", ".join(map(str, hand)) or _("out")
    )
    edge = ft.Border.all(1.5, ink if marked else ft.Colors.TRANSPARENT)
    framed = ft.Container(
        line, border=edge, border_radius=8, padding=ft.Padding.symmetric(horizontal=6, vertical=2)
    )
    return kit.named(spoken, framed, container=True)
