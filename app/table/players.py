"""The players round the felt: who each is, their face-down tiles, and what they passed on."""

from __future__ import annotations

from dataclasses import dataclass

import flet as ft

from app.table.commentary import short_name, tiles_left
from app.table.felt import PALE, TEAM_COLOURS, pill
from app.texts import _
from app.widgets import kit, text_fit, theme
from app.widgets.hooks import memo
from app.widgets.tile import TileBacks
from app.wording.names import Names
from core.match.seats import Seat

AVATAR, SIDE_WIDTH, ROW_HEIGHT, BUBBLE = 40, 60, 48, 26
"""On a phone. A larger screen multiplies them by its `zoom`."""
_BUBBLE_WIDTH = 46


@dataclass(frozen=True)
class Player:
    seat: Seat
    names: Names
    is_bot: bool
    tiles: int
    on_turn: bool = False
    just_passed: bool = False
    lacks: tuple[int, ...] = ()
    presence: str = ""

    @property
    def spoken(self) -> str:
        passes = (
            _("passed on {numbers}").format(numbers=", ".join(map(str, self.lacks))) if self.lacks else ""
        )
        parts = [self.names.seat(self.seat), _("bot") if self.is_bot else "", tiles_left(self.tiles)]
        return ", ".join(filter(None, [*parts, self.presence, passes, _("to play") if self.on_turn else ""]))


def avatar(seat: Seat, names: Names, is_bot: bool, size: float, ring: str | None = None) -> ft.Control:
    """The team's colour, with an initial, or a robot for a bot."""
    name = short_name(names, seat)
    initial = name[-1] if name[-1:].isdigit() else name[:1].upper()
    mark = (
        ft.Icon(ft.Icons.SMART_TOY, size=size * 0.52, color=theme.ON_FILL)
        if is_bot
        else kit.figure(initial, size * 0.46, theme.ON_FILL)
    )
    disc = ft.Container(
        mark,
        bgcolor=TEAM_COLOURS[seat.team],
        alignment=ft.Alignment.CENTER,
        shape=ft.BoxShape.CIRCLE,
        clip_behavior=ft.ClipBehavior.NONE,
    )
    return ft.Container(
        disc,
        width=size,
        height=size,
        padding=size * 0.04,
        border=ft.Border.all(size * 0.06, ring or ft.Colors.TRANSPARENT),
        shape=ft.BoxShape.CIRCLE,
        clip_behavior=ft.ClipBehavior.NONE,
    )


@memo
@ft.component
def SideSeat(player: Player, zoom: float) -> ft.Control:
    width = SIDE_WIDTH * zoom
    parts = [
        ft.Container(_bubble(player, zoom), height=BUBBLE * zoom, alignment=ft.Alignment.TOP_CENTER),
        _Avatar(player.seat, player.names, player.is_bot, player.on_turn, zoom),
        _name(player, width, zoom),
        _Rack(player.tiles, zoom, True),
        _Notes(player.lacks, player.presence, width - 4, 110 * zoom, zoom),
    ]
    inside = kit.column(parts, 2, tight=True, width=width, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return kit.named(player.spoken, kit.painted_apart(inside), container=True)


@memo
@ft.component
def FacingSeat(player: Player, zoom: float, room: float) -> ft.Control:
    """Along the far edge, or the near one, in a row no wider than `room`."""
    middle = 126 * zoom
    name = _name(player, middle - (_BUBBLE_WIDTH + 4) * zoom * player.just_passed, zoom)
    named = kit.row([name, _bubble(player, zoom)], 4, tight=True)
    parts = [
        _Avatar(player.seat, player.names, player.is_bot, player.on_turn, zoom),
        kit.column(
            [named, _Rack(player.tiles, zoom, False)],
            1,
            tight=True,
            horizontal_alignment=ft.CrossAxisAlignment.START,
        ),
        _Notes(player.lacks, player.presence, room - middle - AVATAR * zoom - 8, ROW_HEIGHT * zoom, zoom),
    ]
    return kit.named(player.spoken, kit.painted_apart(kit.row(parts, 4, tight=True)), container=True)


@memo
@ft.component
def _Avatar(seat: Seat, names: Names, is_bot: bool, on_turn: bool, zoom: float) -> ft.Control:
    return avatar(seat, names, is_bot, AVATAR * zoom, theme.IVORY if on_turn else None)


def _name(player: Player, room: float, zoom: float) -> ft.Control:
    """Whose turn it is shows by a ring and a filled name, not by colour alone."""
    ink = theme.ON_FILL if player.on_turn else theme.IVORY
    words = kit.fitted(short_name(player.names, player.seat), 14 * zoom, ink, (room - 4, 22 * zoom))
    return pill(words, TEAM_COLOURS[player.seat.team] if player.on_turn else None, 2)


def _bubble(player: Player, zoom: float) -> ft.Control:
    if not player.just_passed:
        return ft.Container(width=0, height=0)
    words = kit.fitted(_("Pass!"), 14 * zoom, theme.ON_FILL, (_BUBBLE_WIDTH * zoom - 6, 22 * zoom))
    return pill(words, theme.IVORY, 4)


@memo
@ft.component
def _Rack(count: int, zoom: float, stacked: bool) -> ft.Control:
    number = kit.figure(str(count), 14 * zoom, PALE)
    if stacked:
        backs = TileBacks(count, 22 * zoom, 9.5 * zoom, zoom, True)
        return kit.column([backs, number], 2, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return kit.row([TileBacks(count, 9.5 * zoom, 20 * zoom, zoom), number], 4, tight=True)


@memo
@ft.component
def _Notes(lacks: tuple[int, ...], presence: str, width: float, height: float, zoom: float) -> ft.Control:
    """In as many lines as they need."""
    numbers = _("no {numbers}").format(numbers=", ".join(map(str, lacks))) if lacks else ""
    words = " · ".join(filter(None, [presence, numbers]))
    if not words:
        return ft.Container(width=0, height=0)
    note = kit.fitted(words, 13 * zoom, theme.IVORY, (width - 8, height - 2), text_align=kit.CENTRE)
    note.width = min(width - 8, text_fit.width_of(words) * theme.scaled(13 * zoom) + 2)
    return pill(note, theme.FELT_SHADE, 4)
