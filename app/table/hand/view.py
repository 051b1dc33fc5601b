"""A player's own tiles on their wooden rack, to tap, hold or drag."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap

import flet as ft

from app.table.hand.control import HandControl
from app.table.hand.keys import PLACES
from app.table.hand.rack import GAP, Rack
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo, use_last_shown
from app.widgets.tile import TileBacks, drawn_tile
from core.match.tiles import Hand, Tile

SHELF = 24
_WOOD_LIT = "#85552b"
_IN_SHELF = 4
"""How far the tiles stand down into the shelf."""


@dataclass(frozen=True)
class _Gestures:
    tap: Callable[[Tile], None]
    hold: Callable[[Tile], None]
    pick_up: Callable[[Tile], None]
    drop: Callable[[Tile], None]


@dataclass(frozen=True)
class _Held:
    """How one tile of the hand shows."""

    tile: Tile
    name: str
    lifted: bool
    raised: bool
    key_cap: str


def hand_in_play(control: HandControl, rack: Rack, *, marked: bool) -> ft.Control:
    """While `marked`, the tiles that fit stand higher."""
    lifted = control.angled.tile if control.angled else control.lifted

    def held(place: int, tile: Tile) -> _Held:
        fits = marked and bool(control.plays_of(tile))
        name = _("{tile}, doesn’t fit").format(tile=tile) if marked and not fits else str(tile)
        key_cap = PLACES[place] if control.has_keyboard and lifted is None else ""
        return _Held(tile, name, tile == lifted, fits if lifted is None else tile == lifted, key_cap)

    gestures = _Gestures(control.tap, control.hold, control.pick_up, control.drop_on_tile)
    return _Hand(tuple(starmap(held, enumerate(control.tiles))), rack, gestures)


@memo
@ft.component
def _Hand(hand: tuple[_Held, ...], rack: Rack, gestures: _Gestures) -> ft.Control:
    """A played tile first leaves a gap, since closing it has Flutter build all the others again."""
    before = use_last_shown((hand, rack))
    tiles = {held.tile for held in hand}
    shown, shown_rack = before if len(hand) < len(before[0]) else (hand, rack)
    cells = [
        ft.Container(
            _HandTile(held, shown_rack, gestures) if held.tile in tiles else None,
            width=shown_rack.cell_width,
            key=str(held.tile),
        )
        for held in shown
    ]
    return _in_rows(cells, shown_rack)


def hand_at_rest(hand: Hand, rack: Rack) -> ft.Control:
    return _in_rows([_cell(drawn_tile(tile, rack.half, upright=True), rack) for tile in hand], rack)


def hand_face_down(count: int, rack: Rack) -> ft.Control:
    return _in_rows([_cell(TileBacks(1, rack.half, 2 * rack.half, 0), rack) for _tile in range(count)], rack)


def on_shelf(tiles: ft.Control, rack: Rack, owner: str, width: float) -> ft.Control:
    """With its owner's name on the front."""
    shelf = ft.Container(_Shelf(owner, width), left=0, right=0, bottom=0)
    return ft.Container(
        ft.Stack([shelf, tiles], clip_behavior=ft.ClipBehavior.NONE),
        width=width,
        height=rack.height + SHELF,
        bgcolor=theme.DARK["surface"],  # In the light theme too, where ivory wouldn't stand out.
        border_radius=12,
        clip_behavior=ft.ClipBehavior.NONE,
    )


@memo
@ft.component
def _Shelf(owner: str, width: float) -> ft.Control:
    name = kit.fitted(owner, 15, theme.IVORY, (width - 16, SHELF))
    return ft.Container(
        kit.named(_("{player}’s hand").format(player=owner), name, container=True),
        height=SHELF + _IN_SHELF,
        padding=ft.Padding.only(top=_IN_SHELF),
        alignment=ft.Alignment.CENTER,
        gradient=ft.LinearGradient(
            colors=[_WOOD_LIT, theme.WOOD], begin=ft.Alignment.TOP_CENTER, end=ft.Alignment.BOTTOM_CENTER
        ),
        border_radius=9,
        clip_behavior=ft.ClipBehavior.NONE,
    )


def _in_rows(cells: Sequence[ft.Control], rack: Rack) -> ft.Control:
    split = math.ceil(len(cells) / rack.rows)
    rows = [cells[:split], cells[split:]][: rack.rows]
    return kit.column(
        [kit.row(row, 0, alignment=ft.MainAxisAlignment.CENTER) for row in rows if row],
        GAP,
        alignment=ft.MainAxisAlignment.END,
        left=0,
        right=0,
        top=0,
        height=rack.height,
    )


def _cell(face: ft.Control, rack: Rack, *, raised: bool = False) -> ft.Control:
    side = ft.Alignment.TOP_CENTER if raised else ft.Alignment.BOTTOM_CENTER
    return ft.Container(face, width=rack.cell_width, height=rack.row_height, alignment=side)


@memo
@ft.component
def _HandTile(held: _Held, rack: Rack, gestures: _Gestures) -> ft.Control:
    tile = held.tile
    face = ft.Container(
        _Face(tile, rack.half, held.key_cap),
        foreground_decoration=_ring(rack.half, 5 if held.lifted else 3) if held.raised else None,
    )
    button = kit.pressable(
        kit.named(held.name, _cell(face, rack, raised=held.raised), selected=held.lifted),
        partial(gestures.tap, tile),
        radius=8,
        width=rack.cell_width,
        height=rack.row_height,
        on_long_press=lambda _event: gestures.hold(tile),
    )
    draggable = ft.Draggable(
        button,
        content_feedback=drawn_tile(tile, rack.half, upright=True),
        max_simultaneous_drags=1,
        on_drag_start=lambda _event: gestures.pick_up(tile),
    )
    return ft.DragTarget(draggable, on_accept=lambda _event: gestures.drop(tile))


def _ring(half: float, thickness: float) -> ft.BoxDecoration:
    side = ft.BorderSide(thickness, theme.GOLD, stroke_align=ft.BorderSideStrokeAlign.CENTER)
    return ft.BoxDecoration(border=ft.Border(side, side, side, side), border_radius=half * 0.17)


@memo
@ft.component
def _Face(tile: Tile, half: float, key_cap: str) -> ft.Control:
    """The key that plays it sits on the bar between its halves, clear of the pips."""
    face = drawn_tile(tile, half, upright=True)
    if not key_cap:
        return ft.Stack([face])
    side = max(15, half * 0.3)
    cap = ft.Container(
        kit.figure(key_cap, side * 0.75, theme.IVORY),
        left=(half - side) / 2,
        top=half * 0.965 - side / 2,
        width=side,
        height=side,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.FELT_SHADE,
        border_radius=4,
    )
    return ft.Stack([face, cap])
