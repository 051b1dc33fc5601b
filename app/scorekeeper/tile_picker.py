"""The whole set, to tap tiles from."""

from __future__ import annotations

from collections.abc import Callable, Collection

import flet as ft

from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import drawn_tile
from core.rules import Rules
from core.tiles import Tile

_NARROWEST_CELL, _RING = 64, 3


def tile_picker(
    rules: Rules,
    width: float,
    chosen: Collection[Tile],
    taken: Collection[Tile],
    on_tap: Callable[[Tile], None],
) -> ft.Control:
    """Heaviest suit first. `taken` tiles lie in another hand, so they can't be picked."""
    cell = width / max(1, min(7, width // _NARROWEST_CELL)) - 0.01
    cells = [_Cell(tile, cell, tile in chosen, tile in taken, on_tap) for tile in reversed(rules.tiles)]
    return kit.scrolling([kit.row(cells, 0, wrap=True, run_spacing=0)])


@memo
@ft.component
def _Cell(tile: Tile, width: float, chosen: bool, taken: bool, on_tap: Callable[[Tile], None]) -> ft.Control:
    half = width / 2 - _RING - 1
    face = kit.named(str(tile), drawn_tile(tile, half), selected=chosen)
    return kit.pressable(
        face,
        None if taken else lambda: on_tap(tile),
        fill=theme.ACCENT if chosen else None,
        radius=8,
        width=width,
        height=max(44, half + 12),
        opacity=0.25 if taken else 1,
    )
