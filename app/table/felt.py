"""The green cloth, and what lies on it besides the line."""

from __future__ import annotations

from collections.abc import Sequence

import flet as ft

from app.table.commentary import tiles_left
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from core.seats import Team


def felt(controls: Sequence[ft.Control]) -> ft.Control:
    """A flat colour and no clip: this large area is painted again for each frame of a slide."""
    return ft.Container(
        kit.column(controls, 0),
        bgcolor=theme.FELT,
        border_radius=theme.RADIUS,
        clip_behavior=ft.ClipBehavior.NONE,
        expand=True,
    )


def on_felt(words: str, size: float = 16, color: str = theme.IVORY) -> ft.Control:
    return kit.text(words, size, color, text_align=kit.CENTRE)


def centred(controls: Sequence[ft.Control]) -> ft.Control:
    middle = kit.column(
        controls, 12, alignment=ft.MainAxisAlignment.CENTER, horizontal_alignment=ft.CrossAxisAlignment.CENTER
    )
    return ft.Container(middle, padding=12, expand=True)


@memo
@ft.component
def SeatBadge(
    name: str, team: Team, tiles: int, presence: str, note: str, on_turn: bool, size: float
) -> ft.Control:
    """Whose turn it is shows by a frame and a bold name, not by colour alone."""
    ink = (theme.GOLD, theme.SKY)[team]
    held = " · ".join(filter(None, [tiles_left(tiles), presence]))
    lines = [
        kit.text(name, size, ink, lines=1, weight=kit.BOLD if on_turn else None, text_align=kit.CENTRE),
        kit.text(held, size - (3 if presence else 1), theme.IVORY, lines=1, text_align=kit.CENTRE),
    ]
    if note:
        lines.append(kit.text(note, size - 2, theme.IVORY, lines=1, text_align=kit.CENTRE))
    spoken = ", ".join(filter(None, [name, held, note, _("to play") if on_turn else ""]))
    badge = ft.Container(
        kit.column(lines, 0, tight=True),
        bgcolor=theme.FELT_SHADE,
        border=ft.Border.all(2, ink if on_turn else theme.FELT_SHADE),
        border_radius=12,
        padding=ft.Padding.symmetric(horizontal=4, vertical=2),
    )
    return kit.named(spoken, badge, container=True)


@memo
@ft.component
def TilesSetAside(count: int) -> ft.Control:
    backs = [
        ft.Container(width=13, height=26, bgcolor=theme.TILE_EDGE, border_radius=3) for _tile in range(count)
    ]
    return kit.row(backs, 3, tight=True)
