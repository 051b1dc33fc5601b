"""A photo, zoomed to its tiles, with the pips ringed and each tile's count beside it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft
import flet.canvas as cv

from app.scorekeeper.photo.shots import Mark, Shot, Shots
from app.texts import _
from app.widgets import kit, theme
from app.widgets.measured import Measured, Size
from core.photo.count import Point

_RING, _DARK = "#2fe08a", "#101a16"
_BADGE = 44


def pictures(shots: Shots) -> ft.Control:
    """All the photos at once, so that no tile in doubt is out of sight."""
    doubtful = shots.doubtful

    def draw(box: Size, **measuring: Any) -> ft.Control:
        many = len(shots.shots)
        columns = 1 if many == 1 or (many == 2 and box[1] > 0.8 * box[0]) else 2
        rows = math.ceil(many / columns)
        size = ((box[0] - 6 * (columns - 1)) / columns, (box[1] - 6 * (rows - 1)) / rows)
        panes: list[ft.Control] = [
            ft.Container(
                _picture(shots, shot, doubtful, size),
                left=index % columns * (size[0] + 6),
                top=index // columns * (size[1] + 6),
                width=size[0],
                height=size[1],
                bgcolor=theme.CARD,
                border_radius=theme.RADIUS,
                clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
            )
            for index, shot in enumerate(shots.shots if min(size) > _BADGE else ())
        ]
        return ft.Container(ft.Stack(panes), expand=True, **measuring)

    return Measured(lambda box: box, draw, (0, 0))


def _picture(shots: Shots, shot: Shot, doubtful: Sequence[Mark], size: Size) -> ft.Control:
    scale, left, top = _zoom(shot, size)
    marks = shots.marks_on(shot)

    def at(point: Point) -> Point:
        return round(left + point[0] * scale, 1), round(top + point[1] * scale, 1)

    def on_tap(event: ft.TapEvent[Any]) -> None:
        if event.local_position is not None:
            tapped = (event.local_position.x, event.local_position.y)
            for mark in marks:
                if mark.seen and _is_inside(tapped, [at(corner) for corner in mark.seen.outline]):
                    shots.change(mark)

    width, height = shot.size[0] * scale, shot.size[1] * scale
    photo = ft.Image(shot.jpeg, width=width, height=height, fit=ft.BoxFit.FILL, exclude_from_semantics=True)
    shapes = [shape for mark in marks for shape in _drawn(mark, mark in doubtful, shots, at, scale)]
    places, buttons = _badge_places(marks, at, size), []
    for mark, place in zip(marks, places, strict=True):
        room = _room(place, places)
        shapes += _badge(mark, mark in doubtful, place, room)
        buttons.append(_button(mark, mark in doubtful, place, room, partial(shots.change, mark)))
    canvas = cv.Canvas(shapes, width=size[0], height=size[1])
    touch = ft.GestureDetector(canvas, on_tap_up=on_tap, exclude_from_semantics=True)
    return ft.Stack([ft.Container(photo, left=left, top=top), touch, *buttons])


def _zoom(shot: Shot, size: Size) -> tuple[float, float, float]:
    """The scale, and where the photo's corner goes. Some table stays in view all round."""
    points = [*(corner for seen in shot.count.tiles for corner in seen.outline), *shot.count.missed]
    margin = max((0.7 * math.dist(*seen.outline[1:3]) for seen in shot.count.tiles), default=math.inf)
    spans = [
        (
            max(0, min((point[axis] for point in points), default=0) - margin),
            min(side, max((point[axis] for point in points), default=side) + margin),
        )
        for axis, side in enumerate(shot.size)
    ]
    scale = min(room / (end - start) for room, (start, end) in zip(size, spans, strict=True))

    def corner(axis: int) -> float:
        spare = size[axis] - shot.size[axis] * scale
        return spare / 2 if spare > 0 else min(0, max(spare, (size[axis] - sum(spans[axis]) * scale) / 2))

    return scale, corner(0), corner(1)


def _drawn(
    mark: Mark, in_doubt: bool, shots: Shots, at: Callable[[Point], Point], scale: float
) -> list[cv.Shape]:
    if mark.seen is None:
        return []

    def line(parts: list[cv.Path.PathElement], colour: str, width: float) -> cv.Shape:
        return cv.Path(parts, ft.Paint(color=colour, stroke_width=width, style=ft.PaintingStyle.STROKE))

    shapes = []
    if mark.tile == mark.seen.tile:
        radius = round(mark.seen.pip_radius * scale, 1)
        corners = [(x - radius, y - radius) for x, y in map(at, mark.seen.pips)]
        rings: list[cv.Path.PathElement] = [cv.Path.Oval(x, y, 2 * radius, 2 * radius) for x, y in corners]
        shapes.append(line(rings, _RING, min(3, max(1.3, radius / 3))))
    if in_doubt or mark is shots.changing:
        first, *others = map(at, mark.seen.outline)
        outline = [cv.Path.MoveTo(*first), *(cv.Path.LineTo(*corner) for corner in others), cv.Path.Close()]
        shapes.append(line(outline, theme.SKY if mark is shots.changing else theme.GOLD, 3.5))
    return shapes


def _badge_places(marks: Sequence[Mark], at: Callable[[Point], Point], size: Size) -> list[Point]:
    """Under or over its tile if it hides no other there, and else on the tile's bar."""
    outlines = {mark: [at(corner) for corner in mark.seen.outline] for mark in marks if mark.seen}
    edge, added, places = _BADGE / 2, 0, list[Point]()

    def is_free(x: float, y: float, mark: Mark) -> bool:
        around = [(x + across, y + down) for across in (-14, 0, 14) for down in (-10, 10)]
        others = [outline for other, outline in outlines.items() if other is not mark]
        return (
            edge <= y <= size[1] - edge
            and _room((x, y), places) >= 30
            and not any(_is_inside(point, outline) for outline in others for point in around)
        )

    for mark in marks:
        if mark.place is None:
            row, column = divmod(added, int(size[0] // _BADGE))
            x, y, added = edge + column * _BADGE, size[1] - edge - row * _BADGE, added + 1
        else:
            x, y = at(mark.place)
            heights = [corner[1] for corner in outlines.get(mark, ())]
            beside = (max(heights) + 13, min(heights) - 13) if heights else ()
            y = next((each for each in beside if is_free(x, each, mark)), y)
        places.append((min(max(x, edge), size[0] - edge), min(max(y, edge), size[1] - edge)))
    return places


def _room(place: Point, places: Sequence[Point]) -> float:
    """The side of the largest button at this place, up to the usual one, that overlaps none at the others."""
    apart = (
        max(abs(place[0] - other[0]), abs(place[1] - other[1])) for other in places if other is not place
    )
    return max(20, min([_BADGE, *apart]))


def _is_inside(point: Point, outline: Sequence[Point]) -> bool:
    sides = {
        (end[0] - start[0]) * (point[1] - start[1]) > (end[1] - start[1]) * (point[0] - start[0])
        for start, end in zip(outline, [*outline[1:], outline[0]], strict=True)
    }
    return len(sides) == 1


def _badge(mark: Mark, in_doubt: bool, place: Point, room: float) -> list[cv.Shape]:
    count = "" if mark.tile is None else str(mark.tile.pips)
    label, size = f"{'+' * (mark.place is None)}{count}{'?' * in_doubt}", 16 if room >= 36 else 13
    width, height = size * (0.6 * len(label) + 0.9), size * 1.45
    fill, ink = (theme.GOLD, _DARK) if in_doubt else (_DARK, theme.IVORY)
    style = ft.TextStyle(size=size, weight=kit.BOLD, color=ink, height=1)
    return [
        cv.Rect(place[0] - width / 2, place[1] - height / 2, width, height, size, ft.Paint(color=fill)),
        cv.Text(*place, label, style, alignment=ft.Alignment.CENTER),
    ]


def _button(mark: Mark, in_doubt: bool, place: Point, side: float, on_tap: kit.Tap) -> ft.Control:
    """Over a badge. A tap anywhere on the tile does the same, but not for a keyboard or a screen reader."""
    if mark.tile is None:
        name = _("A tile may be missed here")
    else:
        name = (_("Tile {tile}, in doubt") if in_doubt else _("Tile {tile}")).format(tile=mark.tile)
    button = kit.pressable(
        kit.named(name, ft.Container(width=side, height=side)), on_tap, width=side, height=side
    )
    return ft.Container(button, left=place[0] - side / 2, top=place[1] - side / 2)
