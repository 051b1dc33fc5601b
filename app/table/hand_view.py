"""A player's own tiles, to tap or drag."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from app.table.hand_control import HandControl
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import drawn_tile
from core.tiles import Tile

_RING = 3


@dataclass(frozen=True)
class Rack:
    """How a full hand is laid out. Its height never changes, so the table doesn't jump."""

    cell_width: float
    half: float
    upright: bool
    rows: int

    @staticmethod
    def fitting(hand_size: int, width: float, most_height: float) -> Rack:
        """The largest tiles that fit, in cells of 44 px or more."""
        racks = []
        for rows in (1, 2, 3):
            cell = width / math.ceil(hand_size / rows) - 0.01
            across, down = cell - 2 * _RING, most_height / rows - 2 * _RING
            if min(cell, most_height / rows) >= 44:
                racks.append(Rack(min(cell, max(44, down / 2 + 12)), min(across, down / 2), True, rows))
                racks.append(Rack(cell, min(across / 2, down), False, rows))
        narrowest = Rack(44, 19, True, math.ceil(hand_size / max(1, width // 44)))
        return max(
            racks, key=lambda rack: min(rack.half, 56) + 4 * rack.upright - 3 * rack.rows, default=narrowest
        )

    @property
    def cell_height(self) -> float:
        return max(44, self.half * (2 if self.upright else 1) + 2 * _RING)

    @property
    def height(self) -> float:
        return self.rows * self.cell_height


def hand_view(control: HandControl, rack: Rack, width: float, *, on_turn: bool) -> ft.Control:
    lifted, moves = control.lifted, (control.tap, control.pick_up, control.drop_on_tile)
    cells = [
        ft.Container(
            _HandTile(tile, rack, on_turn and not control.plays_of(tile), tile == lifted, *moves),
            key=str(tile),
        )
        for tile in control.tiles
    ]
    rows_needed = math.ceil(len(cells) / max(1, width // rack.cell_width)) or 1
    row_width = min(width, math.ceil(len(cells) / rows_needed) * rack.cell_width + 1)
    rows = kit.row(cells, 0, wrap=True, run_spacing=0, alignment=ft.MainAxisAlignment.CENTER, width=row_width)
    # On a dark tray in both themes, where ivory stands out and a dimmed tile still reads.
    return ft.Container(
        rows, alignment=ft.Alignment.CENTER, height=rack.height, bgcolor=theme.FELT_SHADE, border_radius=12
    )


@memo
@ft.component
def _HandTile(
    tile: Tile,
    rack: Rack,
    dim: bool,
    lifted: bool,
    on_tap: Callable[[Tile], None],
    on_pick_up: Callable[[Tile], None],
    on_drop: Callable[[Tile], None],
) -> ft.Control:
    name = _("{tile}, doesn’t fit").format(tile=tile) if dim else str(tile)
    button = kit.pressable(
        kit.named(name, drawn_tile(tile, rack.half, upright=rack.upright), selected=lifted),
        partial(on_tap, tile),
        fill=theme.GOLD if lifted else None,
        radius=10,
        width=rack.cell_width,
        height=rack.cell_height,
        opacity=0.5 if dim else 1,
    )
    draggable = ft.Draggable(
        button,
        content_feedback=drawn_tile(tile, rack.half, upright=rack.upright),
        max_simultaneous_drags=1,
        on_drag_start=lambda _event: on_pick_up(tile),
    )
    return ft.DragTarget(draggable, on_accept=lambda _event: on_drop(tile))
