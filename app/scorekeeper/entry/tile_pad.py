"""Picking a tile by its two halves. Ten large keys are quicker than a search among 55 tiles."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import TileFace

_COLUMNS = 4


@memo
@ft.component
def TilePad(
    highest: int, key_height: float, on_half: Callable[[int], None], on_delete: kit.Tap
) -> ft.Control:
    def key(pips: int) -> ft.Control:
        face = kit.named(ngettext("{n} pip", "{n} pips", pips), _half(pips, min(key_height - 8, 64)))
        tap = partial(on_half, pips)
        return kit.pressable(face, tap, fill=theme.KEY, height=key_height, repeats=True, expand=True)

    keys = [key(pips) for pips in range(highest + 1)]
    rest = _COLUMNS - len(keys) % _COLUMNS
    keys.append(
        kit.button(_("Delete"), on_delete, fill=theme.KEY, height=key_height, repeats=True, expand=rest)
    )
    return kit.column([kit.row(keys[at : at + _COLUMNS], 8) for at in range(0, len(keys), _COLUMNS)], 8)


def picked_tile(halves: Sequence[int], side: float) -> ft.Control:
    """A whole tile, or the first half of one."""
    return TileFace(halves[0], halves[1], side, False) if len(halves) == 2 else _half(halves[0], side)


def _half(pips: int, side: float) -> ft.Control:
    whole = ft.Container(TileFace(pips, 0, side, False), left=0, top=0)
    return ft.Container(
        ft.Stack([whole]),
        width=0.97 * side,
        height=side,
        border_radius=side / 6,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )
