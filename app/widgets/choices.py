"""A setting as a card of choices, or as a number with a step each way."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias, TypeVar

import flet as ft

from app.texts import _
from app.widgets import kit, theme

T = TypeVar("T")
EditNumber: TypeAlias = Callable[[Callable[[int], int]], object]


def choices(
    title: str, options: Mapping[T, str], chosen: T, on_choose: Callable[[T], object], note: str = ""
) -> ft.Control:
    chips = [
        kit.chip(label, partial(on_choose, value), chosen=value == chosen) for value, label in options.items()
    ]
    notes = [kit.muted(note)] if note else []
    return kit.card(kit.column([kit.heading(title, 16), *notes, kit.chips(chips)], 8))


def stepper(title: str, value: int, allowed: range, edit: EditNumber, by: int = 1) -> ft.Control:
    def step(icon: ft.IconData, name: str, change: int) -> ft.Control:
        def stepped(old: int) -> int:
            return min(max(old + change, allowed[0]), allowed[-1])

        on_tap = None if stepped(value) == value else partial(edit, stepped)
        return kit.icon_button(icon, name.format(what=title), on_tap, fill=theme.KEY, repeats=True)

    parts = [
        ft.Container(kit.heading(title, 16), expand=True),
        step(ft.Icons.REMOVE, _("{what}: less"), -by),
        kit.figure(str(value), 28, theme.ACCENT, width=64, text_align=kit.CENTRE),
        step(ft.Icons.ADD, _("{what}: more"), by),
    ]
    return kit.row(parts, 4)
