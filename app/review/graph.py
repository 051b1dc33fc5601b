"""Each team's chance of winning the game, move by move."""

from __future__ import annotations

from collections.abc import Callable

import flet as ft
import flet.canvas as cv

from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.pair_name import pair_name
from app.wording.names import Names
from core.match.seats import TEAMS, Team


def chances_graph(
    chances: tuple[float, ...],
    marks: tuple[int, ...],
    step: int,
    names: Names,
    width: float,
    height: float,
    on_step: Callable[[int], None],
) -> ft.Control:
    """Tap it to go to a move. Dots are the moves that mattered."""
    if len(chances) < 2:
        return ft.Container(height=height + kit.two_lines(13) / 2 + 2)
    last = len(chances) - 1
    percent = round(100 * chances[step])
    percents = (f"{percent}%", f"{100 - percent}%")
    shares = [f"{names.team(team)} {percents[team]}" for team in TEAMS]

    def share(team: Team) -> ft.Control:
        name = pair_name(names, team, 13, expand=True, expand_loose=True)
        side = (ft.MainAxisAlignment.START, ft.MainAxisAlignment.END)[team]
        return kit.row(
            [name, kit.text(percents[team], 13, theme.TEAM_INK[team])], 4, alignment=side, expand=True
        )

    legend = [share(team) for team in TEAMS]
    cursor = ft.Container(
        left=min(step / last * width, width - 3), top=0, width=3, height=height, bgcolor=theme.FELT_SHADE
    )
    plot = ft.GestureDetector(
        ft.Stack([_Areas(chances, marks, width, height), cursor], width=width, height=height),
        on_tap_down=lambda event: (
            on_step(round(event.local_position.x / width * last)) if event.local_position else None
        ),
    )
    spoken = _("Chances of winning this game: {one}, {other}").format(one=shares[0], other=shares[1])
    return kit.named(spoken, kit.column([kit.row(legend), plot], 2), container=True)


@memo
@ft.component
def _Areas(chances: tuple[float, ...], marks: tuple[int, ...], width: float, height: float) -> ft.Control:
    points = [
        (index / (len(chances) - 1) * width, (1 - chance) * height) for index, chance in enumerate(chances)
    ]
    outline = [
        cv.Path.MoveTo(0, height),
        *(cv.Path.LineTo(x, y) for x, y in points),
        cv.Path.LineTo(width, height),
    ]
    ink = ft.Paint(color=theme.FELT_SHADE, stroke_width=1.5)
    shapes: list[cv.Shape] = [
        cv.Path(outline, ft.Paint(color=theme.GOLD)),
        cv.Points([ft.Offset(x, y) for x, y in points], cv.PointMode.POLYGON, ink),
        cv.Line(0, height / 2, width, height / 2, paint=ft.Paint(color=theme.FELT_SHADE, stroke_width=0.5)),
        *(cv.Circle(*points[mark], 4.5, ink) for mark in marks),
    ]
    return ft.Container(
        cv.Canvas(shapes),
        width=width,
        height=height,
        bgcolor=theme.SKY,
        border_radius=6,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )
