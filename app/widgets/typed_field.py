"""A text field that loses no letter to quick typing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from app.widgets import kit


@dataclass
class _Last:
    text: str | None = None
    """What the field's owner last gave or was told."""
    field: ft.TextField | None = None


@ft.component
def TypedField(value: str, on_change: kit.Typed, draw: Callable[..., ft.TextField]) -> ft.Control:
    last = ft.use_memo(_Last, [])

    def changed(event: ft.Event[ft.TextField]) -> None:
        last.text = event.control.value
        on_change(last.text)

    # Flet updates the field at once, and tells its owner later. To draw the owner's text in between
    # would send that older text back over the letters typed since.
    shown = last.field.value if last.field and value == last.text else value
    last.text, last.field = value, draw(value=shown, on_change=changed)
    return last.field
