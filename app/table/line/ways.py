"""The ways that are open to a tile which is to be laid at an angle: an outline and an arrow for each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.table.line.fit import FittedLine
from app.table.line.layout import Way
from app.texts import _
from app.widgets import kit, theme
from app.widgets.measured import Size
from core.match.events import Bend

_ARROWS = {
    (1, 0): ft.Icons.ARROW_FORWARD,
    (-1, 0): ft.Icons.ARROW_BACK,
    (0, 1): ft.Icons.ARROW_DOWNWARD,
    (0, -1): ft.Icons.ARROW_UPWARD,
}


def ways_view(
    ways: Sequence[Way], line: FittedLine, felt: Size, on_choose: Callable[[Bend | None], None]
) -> list[ft.Control]:
    """For the felt's stack."""
    labels = {None: _("No turn"), Bend.LEFT: _("Turn left"), Bend.RIGHT: _("Turn right")}
    outlines: list[ft.Control] = []
    arrows: list[ft.Control] = []
    for way in map(line.as_seen, ways):
        (x, y), width, height = line.middle_of(way.box), way.box.width * line.half, way.box.height * line.half
        outlines.append(
            ft.Container(
                left=x - width / 2,
                top=y - height / 2,
                width=width,
                height=height,
                border=ft.Border.all(2, theme.GOLD),
                border_radius=line.half / 6,
            )
        )
        # Small tiles leave no room for three fingers, so each arrow stands off the way that it points.
        reach = max(0, 0.75 * theme.TOUCH - line.half / 2)
        left, top = (
            min(max(0, middle + reach * step - theme.TOUCH / 2), side - theme.TOUCH)
            for middle, step, side in zip((x, y), way.heading, felt, strict=True)
        )
        arrow = kit.icon_button(
            _ARROWS[way.heading],
            labels[way.bend],
            partial(on_choose, way.bend),
            theme.ON_FILL,
            fill=theme.GOLD,
            radius=theme.TOUCH / 2,
        )
        arrows.append(ft.Container(arrow, left=left, top=top))
    return [*outlines, *arrows]
