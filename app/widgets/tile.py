"""A drawn domino."""

from __future__ import annotations

import flet as ft
import flet.canvas as cv

from app.widgets import theme
from app.widgets.hooks import memo
from core.tiles import Tile

_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2))
_SIX = (*_CORNERS, (0, 1), (2, 1))
_EIGHT = (*_SIX, (1, 0), (1, 2))
_MIDDLE = ((1, 1),)
# Columns and rows of each number's pips, on an upright tile.
_PIPS: tuple[tuple[tuple[int, int], ...], ...] = (
    *((), _MIDDLE, ((0, 0), (2, 2)), ((0, 0), (1, 1), (2, 2)), _CORNERS),
    *(_CORNERS + _MIDDLE, _SIX, _SIX + _MIDDLE, _EIGHT, _EIGHT + _MIDDLE),
)


def drawn_tile(tile: Tile, half: float, *, upright: bool = False) -> ft.Control:
    return TileFace(tile.high, tile.low, half, upright)


@memo
@ft.component
def TileFace(first: int, second: int, half: float, upright: bool) -> ft.Control:
    """`first` is the left half, or the top one when upright. `half` is a half's side in pixels."""

    def at(across: float, along: float) -> tuple[float, float]:
        x, y = round(across * half, 2), round(along * half, 2)
        return (x, y) if upright else (y, x)

    width, height = at(1, 2)
    bar = ft.Paint(color=theme.TILE_EDGE, stroke_width=max(1, half / 28))
    shapes: list[cv.Shape] = [cv.Line(*at(0.14, 1), *at(0.86, 1), paint=bar)]
    for offset, number in enumerate((first, second)):
        if number:
            # One shape for all of a half's pips: each control costs time in the browser.
            points: list[ft.OffsetValue] = [
                ft.Offset(*at(0.24 + 0.26 * column, offset + 0.24 + 0.26 * row))
                for column, row in _PIPS[number]
            ]
            paint = ft.Paint(
                color=theme.PIP_COLOURS[number], stroke_width=half * 0.21, stroke_cap=ft.StrokeCap.ROUND
            )
            shapes.append(cv.Points(points, cv.PointMode.POINTS, paint))
    return ft.Container(
        cv.Canvas(shapes),
        width=width,
        height=height,
        bgcolor=theme.IVORY,
        # Flet clips a rounded box by default, and a line of clips doubles the time of a frame.
        clip_behavior=ft.ClipBehavior.NONE,
        border_radius=half * 0.16,
        foreground_decoration=ft.BoxDecoration(
            border=ft.Border.all(0.5, theme.TILE_EDGE), border_radius=half * 0.16
        ),
    )
