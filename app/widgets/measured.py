"""A control that is drawn for the size that Flutter gives it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import flet as ft

Size: TypeAlias = tuple[float, float]
T = TypeVar("T")
UNLIMITED: Size = (math.inf, math.inf)


@ft.component
def Measured(
    choose: Callable[[Size], T], draw: Callable[..., ft.Control], guess: Size = UNLIMITED
) -> ft.Control:
    """Calls `draw(choose(size), on_size_change=…)`, and again only when a new size changes the choice."""
    size: list[Size] = ft.use_memo(lambda: [guess], [])
    redraws, set_redraws = ft.use_state(0)

    def on_size_change(event: ft.LayoutSizeChangeEvent[Any]) -> None:
        before, size[0] = size[0], (event.width, event.height)
        if choose(size[0]) != choose(before):
            set_redraws(redraws + 1)

    return draw(choose(size[0]), on_size_change=on_size_change)
