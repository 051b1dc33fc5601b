"""Paper that falls once over the felt, for a won match."""

from __future__ import annotations

from random import Random

import flet as ft

from app.widgets import theme
from app.widgets.hooks import memo

_PIECES = 36


@memo
@ft.component
def Confetti(width: float, height: float, colour: str) -> ft.Control:
    fallen, set_fallen = ft.use_state(False)
    random = Random(0)

    def piece() -> ft.Control:
        left, drift, spin = random.uniform(0, width), random.uniform(-50, 50), random.uniform(-12, 12)
        above, fall = (
            random.uniform(20, height / 2),
            ft.Animation(random.randint(1800, 3200), ft.AnimationCurve.EASE_IN),
        )
        return ft.Container(
            width=8,
            height=14,
            bgcolor=random.choice((colour, colour, theme.IVORY, "#ff8a7a")),
            left=left + drift * fallen,
            top=height + 20 if fallen else -above,
            rotate=spin * fallen,
            animate_position=fall,
            animate_rotation=fall,
        )

    return ft.Container(
        ft.Stack([piece() for _piece in range(_PIECES)]),
        width=width,
        height=height,
        ignore_interactions=True,
        on_size_change=lambda _event: set_fallen(True),  # Once it has been drawn above the felt.
    )
