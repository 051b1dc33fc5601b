"""A key for each count, so that a hand takes one tap."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import flet as ft

from app.widgets import kit, theme
from app.widgets.hooks import memo

COUNTS = 70
"""Nearly every hand left at a block counts less. The keypad takes the rest."""
_GAP = 3


@memo
@ft.component
def CountPad(width: float, key_height: float, on_count: Callable[[int], None]) -> ft.Control:
    columns = 10 if width >= 10 * (44 + _GAP) else min(7, int((width + _GAP) // (44 + _GAP)))

    def key(count: int) -> ft.Control:
        label = kit.figure(str(count), 0.47 * key_height, theme.INK if count % 10 else theme.ACCENT)
        tap = partial(on_count, count)
        return kit.pressable(label, tap, fill=theme.KEY, radius=10, height=key_height, expand=True)

    rows = [[key(row * columns + at) for at in range(columns)] for row in range(math.ceil(COUNTS / columns))]
    return kit.scrolling([kit.row(keys, _GAP) for keys in rows], _GAP)
