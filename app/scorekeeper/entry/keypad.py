"""The app's own keypad, which adds."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import flet as ft

from app.scorekeeper.entry.tally import DELETE, PLUS
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo

_ROWS = (("1", "2", "3"), ("4", "5", "6"), ("7", "8", "9"), (PLUS, "0", DELETE))


@memo
@ft.component
def Keypad(key_height: float, on_key: Callable[[str], None]) -> ft.Control:
    def key(value: str) -> ft.Control:
        label, size = (_("Delete"), 16) if value == DELETE else (value, 22)
        name = _("Plus") if value == PLUS else None
        tap = partial(on_key, value)
        return kit.button(
            label, tap, fill=theme.KEY, size=size, height=key_height, name=name, repeats=True, expand=True
        )

    return kit.column([kit.row([key(value) for value in keys], 8) for keys in _ROWS], 8)


def key_for(event: ft.KeyboardEvent) -> str | None:
    """The keypad's key that a keyboard's key stands for."""
    name = event.key.removeprefix("Numpad ")
    if name in ("+", "=", "Add"):
        return PLUS
    if name in ("Backspace", "Delete"):
        return DELETE
    return name if len(name) == 1 and name in "0123456789" and not (event.ctrl or event.meta) else None
