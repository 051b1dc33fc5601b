"""All four hands face up, with their counts and any tiles that the advice is about."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import flet as ft

from app.table.commentary import describe_hand, short_name
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import drawn_tile
from app.wording.names import Names
from core.match.seats import SEATS, PerSeat, Seat
from core.match.tiles import Hand, Tile, count_pips
from core.review import Finding

_BETTER, _PLAYED = "#2e9e5b", "#d9453a"


def open_hands(
    hands: PerSeat[Hand],
    names: Names,
    framed: Collection[Seat],
    finding: Finding | None,
    width: float,
    largest: float,
) -> ft.Control:
    """The hand that a finding is about comes first."""
    name_width = min(120, width * 0.2)
    half = min(largest, (width - name_width - 56) / max(*map(len, hands), 1) - 3)
    first = finding.played.seat if finding else Seat.SOUTH
    marks = (finding.played.tile, finding.better.tile) if finding else None
    rows = [
        _OpenHand(
            names, seat, hands[seat], seat in framed, marks if seat is first else None, name_width, half
        )
        for seat in (*SEATS[first:], *SEATS[:first])
    ]
    return kit.column(rows, 2)


def marked_tile(tile: Tile, half: float, *, better: bool, upright: bool = False) -> ft.Control:
    """A tick or a cross on its bar, besides the colour."""
    colour, side = (_BETTER if better else _PLAYED), max(14, half * 0.55)
    icon = ft.Icon(ft.Icons.CHECK if better else ft.Icons.CLOSE, size=side - 2, color=ft.Colors.WHITE)
    badge = ft.Container(icon, width=side, height=side, bgcolor=colour, border_radius=side, right=-4, top=-5)
    edge = ft.BoxDecoration(border=ft.Border.all(2.5, colour), border_radius=half * 0.17)
    face = ft.Container(drawn_tile(tile, half, upright=upright), foreground_decoration=edge)
    return ft.Stack([face, badge], clip_behavior=ft.ClipBehavior.NONE)


def played_and_better(finding: Finding, half: float) -> ft.Control:
    def labelled(label: str, tile: Tile, *, better: bool) -> ft.Control:
        parts: Sequence[ft.Control] = [kit.muted(label, 13), marked_tile(tile, half, better=better)]
        return kit.row(parts, 6, tight=True)

    both = [
        labelled(_("Played"), finding.played.tile, better=False),
        labelled(_("Better"), finding.better.tile, better=True),
    ]
    return kit.row(both, 18)


@memo
@ft.component
def _OpenHand(
    names: Names,
    seat: Seat,
    hand: Hand,
    framed: bool,
    marks: tuple[Tile, Tile] | None,
    name_width: float,
    half: float,
) -> ft.Control:
    """`marks` are the tile played and the better one."""
    ink = theme.TEAM_INK[seat.team]
    tiles = [
        marked_tile(tile, half, better=tile == marks[1], upright=True)
        if marks and tile in marks
        else drawn_tile(tile, half, upright=True)
        for tile in sorted(hand, reverse=True)
    ]
    line = kit.row(
        [
            kit.fitted(short_name(names, seat), 15, ink, (name_width, 24), width=name_width),
            kit.row(tiles or [kit.muted(_("out"))], 3, expand=True, height=2 * half),
            kit.figure(str(count_pips(hand)), 20, ink),
        ],
        4,
    )
    edge = ft.Border.all(1.5, ink if framed else ft.Colors.TRANSPARENT)
    padding = ft.Padding.symmetric(horizontal=4, vertical=4)
    row = ft.Container(
        line, border=edge, border_radius=8, padding=padding, clip_behavior=ft.ClipBehavior.NONE
    )
    return kit.named(describe_hand(names.seat(seat), hand), row, container=True)
