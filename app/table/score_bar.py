"""The top of the table: each team's total, and how far it has come."""

from __future__ import annotations

import flet as ft

from app.table.commentary import short_name
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.wording.names import Names
from core.match.seats import PerTeam, Seat, Team

_TARGET_WIDTH = 44


def team_title(names: Names, team: Team, own_seat: Seat | None) -> str:
    if own_seat is None:
        return names.team(team)
    return _("Us") if team is own_seat.team else _("Them")


@memo
@ft.component
def ScoreBar(
    names: Names,
    own_seat: Seat | None,
    totals: PerTeam[int],
    target: int,
    width: float,
    on_back: kit.Tap,
    on_menu: kit.Tap,
) -> ft.Control:
    side = min(190, (width - 2 * theme.TOUCH - _TARGET_WIDTH) / 2)
    size = 28 if side < 160 else 32
    left = Team.A if own_seat is None else own_seat.team

    def score(team: Team) -> ft.Control:
        ink, title, total = theme.TEAM_INK[team], team_title(names, team, own_seat), str(totals[team])
        by_player = own_seat is None and len(names.team_parts(team)) > 1
        lines = [short_name(names, seat) for seat in team.seats] if by_player else [title]
        box = (side - 0.6 * size * len(total) - 4, 36 / len(lines))
        align = ft.TextAlign.START if team is left else ft.TextAlign.END
        labels = [kit.fitted(line, 17 - 2 * len(lines), ink, box, text_align=align) for line in lines]
        parts = [kit.column(labels, 0, tight=True, expand=True), kit.figure(total, size, ink)]
        bar = ft.ProgressBar(
            min(max(totals[team] / target, 0), 1),
            bar_height=5,
            color=ink,
            bgcolor=theme.RULE,
            border_radius=3,
        )
        inside = kit.column(
            [kit.row(parts if team is left else parts[::-1], 4, height=37), bar], 1, width=side
        )
        return kit.named(f"{title} {total}", inside, container=True)

    goal = kit.named(
        _("to {target}").format(target=target),
        kit.figure(str(target), 13, theme.MUTED, width=_TARGET_WIDTH, text_align=kit.CENTRE),
        container=True,
    )
    scores = kit.row(
        [score(left), goal, score(left.other)], 0, tight=True, vertical_alignment=ft.CrossAxisAlignment.END
    )
    back = kit.icon_button(ft.Icons.ARROW_BACK, _("Back"), on_back)
    parts = [back, scores, kit.more_button(on_menu)]
    return kit.painted_apart(kit.row(parts, 0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN))
