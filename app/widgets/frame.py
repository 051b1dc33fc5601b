"""The outline that screens share: a title bar, and a body no wider than reads well."""

from __future__ import annotations

from collections.abc import Sequence

import flet as ft

from app.state.navigator import HOME
from app.state.ui import Display, Ui
from app.texts import _
from app.widgets import kit, theme

ONE_PANE, TWO_PANES, MARGIN = 640, 1256, 12


def body_width(display: Display, *, panes: int = 1) -> float:
    return min(display.width - 2 * MARGIN, ONE_PANE if panes == 1 else TWO_PANES)


def frame(display: Display, controls: Sequence[ft.Control], *, panes: int = 1) -> ft.Control:
    side = (display.width - body_width(display, panes=panes)) / 2
    gap = 8 if display.short else theme.GAP
    return ft.Container(kit.column(controls, gap), padding=ft.Padding(side, 4, side, MARGIN), expand=True)


def two_panes(left: Sequence[ft.Control], right: Sequence[ft.Control]) -> ft.Control:
    panes = [kit.column(left, 8, expand=True), kit.column(right, 8, expand=True)]
    return kit.row(panes, MARGIN, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)


def title_bar(ui: Ui, title: str, *after: ft.Control, parent: str = HOME) -> ft.Control:
    back = kit.icon_button(ft.Icons.ARROW_BACK, _("Back"), lambda: ui.navigator.back(parent))
    return kit.row([back, kit.title(title, 20, theme.TOUCH), *after], 4)
