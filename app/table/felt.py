"""The green cloth in its wooden rim."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import flet as ft
import flet.canvas as cv

from app.widgets import kit, theme
from app.widgets.hooks import memo

# A screen that is being turned leaves the cloth next to no room for a frame.
_SMALLEST = 60
_RIM_RADIUS = 16
"""Any rounder, and the cloth's corners would show outside it."""
PALE = "#d5e6dc"
TEAM_COLOURS = (theme.GOLD, theme.SKY)
"""The cloth is dark in both themes."""


def use_felt() -> tuple[float, float, Callable[..., ft.Control]]:
    """The cloth's width and height, which are 0 until it is drawn, and a function that puts layers on it."""
    size, set_size = ft.use_state((0.0, 0.0))

    def measured(event: ft.LayoutSizeChangeEvent[Any]) -> None:
        set_size((max(_SMALLEST, event.width - 2 * theme.RIM), max(_SMALLEST, event.height - 2 * theme.RIM)))

    def felt(*content: ft.Control) -> ft.Control:
        layers = [_Cloth(*size), *content] if all(size) else []
        stack = ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE, fit=ft.StackFit.EXPAND)
        return kit.painted_apart(ft.Container(stack, padding=theme.RIM, expand=True, on_size_change=measured))

    return *size, felt


@memo
@ft.component
def _Cloth(width: float, height: float) -> ft.Control:
    """A plain picture under a stroke. It is painted for each frame, and a rounded gradient costs far more."""
    picture = ft.Image(
        "felt.png",
        fit=ft.BoxFit.FILL,
        filter_quality=ft.FilterQuality.NONE,
        exclude_from_semantics=True,
        error_content=ft.Container(bgcolor=theme.CLOTH[1]),
    )
    rim = theme.RIM
    wood = ft.Paint(color=theme.WOOD, stroke_width=rim + 2, style=ft.PaintingStyle.STROKE)
    outline = cv.Rect(rim / 2 + 1, rim / 2 + 1, width + rim - 2, height + rim - 2, _RIM_RADIUS, wood)
    layers: list[ft.Control] = [
        ft.Container(picture, left=rim + 1, top=rim + 1, right=rim + 1, bottom=rim + 1),
        cv.Canvas([outline], width=width + 2 * rim, height=height + 2 * rim),
    ]
    return ft.Stack(layers, left=-rim, top=-rim, width=width + 2 * rim, height=height + 2 * rim)


def on_felt(words: str, size: float = 16, color: str = theme.IVORY, **more: Any) -> ft.Control:
    return kit.text(words, size, color, text_align=kit.CENTRE, **more)


def centred(controls: Sequence[ft.Control], gap: float = 12, **more: Any) -> ft.Control:
    return kit.column(
        controls,
        gap,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        **more,
    )


def pill(content: ft.Control, fill: str | None, across: float = 6) -> ft.Control:
    return ft.Container(
        content,
        bgcolor=fill,
        border_radius=12,
        padding=ft.Padding.symmetric(horizontal=across, vertical=1),
        clip_behavior=ft.ClipBehavior.NONE,
    )
