"""A list that may run to hundreds of rows: drawn a page at a time, and searchable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

import flet as ft

from app.texts import _
from app.widgets import kit, theme
from app.widgets.name_form import name_field
from core.match.names import fold

Item: TypeAlias = tuple[str, Callable[[], ft.Control]]
"""The words by which a row is found, and how to draw it."""
_PAGE = 20


@ft.component
def LongList(
    items: Sequence[Item], above: Sequence[ft.Control] = (), searchable: bool = True, gap: float = 8
) -> ft.Control:
    wanted, set_wanted = ft.use_state("")
    shown, set_shown = ft.use_state(_PAGE)
    found = (
        [draw for words, draw in items if fold(wanted) in fold(words)]
        if wanted
        else [draw for _words, draw in items]
    )
    rows = [*above, *(draw() for draw in found[:shown])]
    if len(found) > shown:
        rows.append(kit.button(_("Show more"), lambda: set_shown(shown + _PAGE)))

    def near_the_end(event: ft.OnScrollEvent) -> None:
        if len(found) > shown and event.max_scroll_extent - event.pixels < 2 * event.viewport_dimension:
            set_shown(shown + _PAGE)

    search = (
        [name_field(_("Search"), wanted, theme.INK, set_wanted, dense=True)]
        if searchable and (wanted or len(items) > 12)
        else []
    )
    listing = ft.ListView(rows, spacing=gap, expand=True, on_scroll=near_the_end, scroll_interval=200)
    return kit.column([kit.column(search), listing], 8 if search else 0, expand=True)
