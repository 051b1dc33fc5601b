"""A drawn domino, with pips or with numbers."""

from __future__ import annotations

import flet as ft
import flet.canvas as cv

from app.widgets import theme
from app.widgets.hooks import memo
from core.match.tiles import Tile

BACK = "#e6d9b5"
_PIN = "#b8892f"
_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2))
_SIX = (*_CORNERS, (0, 1), (2, 1))
_EIGHT = (*_SIX, (1, 0), (1, 2))
_MIDDLE = ((1, 1),)
# Columns and rows of each number's pips, on an upright tile.
_PIPS: tuple[tuple[tuple[int, int], ...], ...] = (
    *((), _MIDDLE, ((0, 0), (2, 2)), ((0, 0), (1, 1), (2, 2)), _CORNERS),
    *(_CORNERS + _MIDDLE, _SIX, _SIX + _MIDDLE, _EIGHT, _EIGHT + _MIDDLE),
)
NUMBER_COLOURS = ("#6b665a", *theme.PIP_COLOURS[1:])


def drawn_tile(tile: Tile, half: float, *, upright: bool = False) -> ft.Control:
    return TileFace(tile.high, tile.low, half, upright)


@memo
@ft.component
def TileFace(first: int, second: int, half: float, upright: bool) -> ft.Control:
    """`first` is the left half, or the top one when upright. `half` is a half's side in pixels."""
    return tile_canvas(first, second, half, upright)


def tile_canvas(first: int, second: int, half: float, upright: bool) -> cv.Canvas:
    width, height = (half, 2 * half) if upright else (2 * half, half)
    # The tile's near side shows below its face.
    face_height, radius = height - 0.07 * half, 0.17 * half

    def at(across: float, along: float) -> tuple[float, float]:
        x, y = (across, along / 2) if upright else (along / 2, across)
        return round(x * width, 1), round(y * face_height, 1)

    def dots(points: list[ft.OffsetValue], colour: str, size: float) -> cv.Shape:
        """One shape for them all: each control costs time in the browser."""
        paint = ft.Paint(color=colour, stroke_width=size * half, stroke_cap=ft.StrokeCap.ROUND)
        return cv.Points(points, cv.PointMode.POINTS, paint)

    bar = ft.Paint(color=theme.TILE_EDGE, stroke_width=max(1, half / 26))
    shapes: list[cv.Shape] = [
        cv.Rect(0, 0, width, height, radius, ft.Paint(color=theme.TILE_EDGE)),
        cv.Rect(0.7, 0.7, width - 1.4, face_height - 0.7, radius, ft.Paint(color=theme.IVORY)),
        cv.Line(*at(0.13, 1), *at(0.87, 1), paint=bar),
        dots([at(0.5, 1)], _PIN, 0.11),
    ]
    for offset, number in enumerate((first, second)):
        if theme.numbered_tiles:
            colour = NUMBER_COLOURS[number]
            style = ft.TextStyle(size=0.82 * half, weight=ft.FontWeight.BOLD, color=colour, height=1)
            shapes.append(cv.Text(*at(0.5, offset + 0.5), str(number), style, alignment=ft.Alignment.CENTER))
        elif number:
            pips = [at(0.23 + 0.27 * column, offset + 0.23 + 0.27 * row) for column, row in _PIPS[number]]
            shapes.append(dots([*pips], theme.PIP_COLOURS[number], 0.225))
    return cv.Canvas(shapes, width=width, height=height)


@memo
@ft.component
def TileBacks(count: int, width: float, height: float, gap: float, stacked: bool = False) -> ft.Control:
    """Face-down tiles of this size, side by side or one below another."""
    dx, dy = (0, height + gap) if stacked else (width + gap, 0)
    radius, side = 0.17 * min(width, height), max(1.5, 0.07 * min(width, height))
    shapes: list[cv.Shape] = [
        cv.Rect(index * dx, index * dy, width, tall, radius, ft.Paint(color=colour))
        for index in range(count)
        for tall, colour in ((height, theme.TILE_EDGE), (height - side, BACK))
    ]
    last = max(0, count - 1)
    return cv.Canvas(shapes, width=width + last * dx, height=height + last * dy)
