"""A band across the top of a screen, for something that can't wait."""

from __future__ import annotations

import flet as ft

from app.widgets import kit, theme


def strip(words: str, label: str = "", on_tap: kit.Tap | None = None, url: str | None = None) -> ft.Control:
    parts = [
        kit.announced(
            kit.text(words, 15, theme.ON_FILL, weight=kit.MEDIUM),
            expand=True,
        )
    ]
    buttons = (
        [kit.button(label, on_tap, fill=theme.KEY, size=15, height=44, width=theme.scaled(104), url=url)]
        if label
        else []
    )
    return ft.Container(
        kit.row([*parts, *buttons]),
        bgcolor=theme.ACCENT_FILL,
        padding=ft.Padding.symmetric(horizontal=12, vertical=4),
    )
