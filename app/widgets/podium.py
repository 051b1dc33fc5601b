"""A ladder's first three, on felt."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.state.club import Placed
from app.texts import _
from app.widgets import kit, theme

_MEDALS = {1: theme.GOLD, 2: "#d3dadf", 3: "#e09a5b"}
_ON_MEDAL, _FIGURES = "#14130c", "#d5e6db"
_STEP, _DISC = 18, 48


def podium(top: Sequence[Placed], width: float, on_tap: Callable[[Placed], object]) -> ft.Control:
    return kit.felt(podium_steps(top, width, on_tap), padding=ft.Padding(0, 14, 0, 12))


def podium_steps(
    top: Sequence[Placed], width: float, on_tap: Callable[[Placed], object], scale: float = 1
) -> ft.Control:
    """The second, the first and the third, as they stand on one. Those who share a place stand level."""
    room = (width - 2 * theme.RIM - 16) / 3

    def step(one: Placed) -> ft.Control:
        name = " & ".join(one.side)
        initials = kit.figure(
            "".join(part[:1].upper() for part in one.side),
            (22 if len(one.side) == 1 else 17) * scale,
            _ON_MEDAL,
        )
        disc = ft.Container(
            initials,
            width=_DISC * scale,
            height=_DISC * scale,
            shape=ft.BoxShape.CIRCLE,
            bgcolor=_MEDALS.get(one.place, _MEDALS[3]),
            alignment=ft.Alignment.CENTER,
        )
        parts = [
            disc,
            kit.fitted(
                name,
                17,
                theme.IVORY,
                (room - 6, kit.two_lines(17) if scale >= 1 else theme.scaled(23)),
                text_align=kit.CENTRE,
            ),
            kit.fitted(
                f"{one.place} · {one.won}–{one.lost}",
                14,
                _FIGURES,
                (room - 6, theme.scaled(20)),
                weight=ft.FontWeight.W_400,
            ),
        ]
        spoken = _("{name}: won {won}, lost {lost}, place {place}").format(
            name=name, won=one.won, lost=one.lost, place=one.place
        )
        inside = kit.column(parts, 3, horizontal_alignment=ft.CrossAxisAlignment.CENTER, tight=True)
        button = kit.pressable(
            kit.named(spoken, inside),
            partial(on_tap, one),
            width=room,
            padding=ft.Padding.symmetric(vertical=6),
        )
        return ft.Container(button, padding=ft.Padding.only(top=0 if one.place == 1 else _STEP * scale**2))

    steps = [step(top[index]) for index in (1, 0, 2) if index < len(top)]
    return kit.row(
        steps, 0, alignment=ft.MainAxisAlignment.CENTER, vertical_alignment=ft.CrossAxisAlignment.START
    )
