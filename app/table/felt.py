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
PALE = "#d5e6dc"
TEAM_COLOURS = (theme.GOLD, theme.SKY)
"""The cloth is dark in both themes."""


def use_felt() -> tuple[float, float, Callable[..., ft.Control]]:
    """The cloth's width and height, which are 0 until it is drawn, and a function that puts layers on it."""
    size, set_size = ft.use_state((0.0, 0.0))

    def measured(event: ft.LayoutSizeChangeEvent[Any]) -> None:
        set_size((max(_SMALLEST, event.width - 2 * theme.RIM), max(_SMALLEST, event.height - 2 * theme.RIM)))

    def felt(*content: ft.Control) -> ft.Control:
        layers = [_Rim(*size), *content] if all(size) else []
        cloth = kit.felt(
            ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE, fit=ft.StackFit.EXPAND),
            padding=theme.RIM,
            expand=True,
            on_size_change=measured,
        )
        cloth.border = None
        return kit.painted_apart(cloth)

    return *size, felt


@memo
@ft.component
def _Rim(width: float, height: float) -> ft.Control:
    """A stroke, since a rounded border is painted as a second pass over the whole cloth in each frame."""
    wood = ft.Paint(color=theme.WOOD, stroke_width=theme.RIM + 1, style=ft.PaintingStyle.STROKE)
    rim = theme.RIM
    outline = cv.Rect(rim / 2, rim / 2, width + rim, height + rim, 24 - rim / 2, wood)
    return cv.Canvas([outline], left=-rim, top=-rim, width=width + 2 * rim, height=height + 2 * rim)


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
