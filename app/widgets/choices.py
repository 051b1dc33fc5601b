"""A setting as a card of choices."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import flet as ft

from app.widgets import kit

T = TypeVar("T")


def choices(
    title: str, options: Mapping[T, str], chosen: T, on_choose: Callable[[T], object], note: str = ""
) -> ft.Control:
    chips = [
        kit.chip(label, partial(on_choose, value), chosen=value == chosen) for value, label in options.items()
    ]
    notes = [kit.muted(note)] if note else []
    return kit.card(kit.column([kit.heading(title, 16), *notes, kit.chips(chips)], 8))
