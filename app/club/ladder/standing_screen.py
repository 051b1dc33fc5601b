"""One player's or pair's season: the rating and its graph, form, the figures, and head to head."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft
import flet.canvas as cv

from app import routes
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import body_width, frame, title_bar
from app.widgets.long_list import Item, LongList
from core.club.ladder import FIRST_RATING, Ladder, Meeting, Side, Standing

_GRAPH_HEIGHT, _SCALE_WIDTH, _DOT = 120, 44, 5
_MOST_POINTS = 200


def won_and_lost(won: int, lost: int) -> str:
    return _("won {won}, lost {lost}").format(won=won, lost=lost)


def standing_screen(ui: Ui, ladder: Ladder | None, side: Side, season: str, *, may_edit: bool) -> ft.Control:
    standing = ladder and ladder.find(side)
    edit = partial(ui.navigator.open, routes.ladder("players", *side))
    actions = [kit.icon_button(ft.Icons.EDIT, _("Rename or merge"), edit)] if may_edit else []
    bar = title_bar(ui, standing.title if standing else " & ".join(side), *actions, parent=routes.LADDER)
    if not standing:
        return frame(ui.display, [bar, kit.muted(_("No matches this season.") if ladder else _("Counting…"))])
    above = [_rating_card(standing, season, body_width(ui.display)), _form(standing), _figures(standing)]
    if meetings := standing.head_to_head:
        above.append(kit.heading(_("Head to head"), 16))
    items: list[Item] = [("", partial(_meeting_row, meeting)) for meeting in meetings]
    return frame(ui.display, [bar, LongList(items, above, searchable=False)])


def _rating_card(standing: Standing, season: str, width: float) -> ft.Control:
    ratings = standing.ratings
    top = [
        kit.figure(str(standing.rating), 40, theme.ACCENT),
        kit.muted(_("Rating") + f" · {season}", 15, expand=True),
    ]
    spoken = _("Rating {now}. Lowest {lowest}, highest {highest}.").format(
        now=standing.rating, lowest=min(ratings), highest=max(ratings)
    )
    picture = kit.named(spoken, kit.column([kit.row(top), _graph(ratings, width - 28)]), container=True)
    note = _("Everyone starts at {n}. Beating stronger opponents, or with a weaker partner, earns more.")
    return kit.card(kit.column([picture, kit.muted(note.format(n=FIRST_RATING), 13)]))


def _graph(ratings: Sequence[int], width: float) -> ft.Control:
    lowest, highest, last = min(ratings), max(ratings), len(ratings) - 1
    width -= _SCALE_WIDTH

    def level(rating: int) -> float:
        return _DOT + (highest - rating) / max(1, highest - lowest) * (_GRAPH_HEIGHT - 2 * _DOT)

    shown = [*range(0, last, last // _MOST_POINTS + 1), last]
    points = [ft.Offset(index / last * (width - _DOT), level(ratings[index])) for index in shown]
    ink = ft.Paint(color=theme.ACCENT, stroke_width=2.5, stroke_cap=ft.StrokeCap.ROUND)
    start = level(FIRST_RATING)
    shapes: list[cv.Shape] = [
        cv.Line(0, start, width, start, paint=ft.Paint(color=theme.OUTLINE, stroke_width=1)),
        cv.Points(list(points), cv.PointMode.POLYGON, ink),
        cv.Circle(points[-1].x, points[-1].y, _DOT, ink),
    ]
    scale = kit.column(
        [kit.figure(str(rating), 13, theme.MUTED) for rating in (highest, lowest)],
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        width=_SCALE_WIDTH,
        height=_GRAPH_HEIGHT,
    )
    return kit.row([scale, cv.Canvas(shapes, width=width, height=_GRAPH_HEIGHT)], 0)


def _form(standing: Standing) -> ft.Control:
    """The last five matches, and the people who matter most."""
    marks = [
        ft.Icon(ft.Icons.CHECK_CIRCLE, color=theme.GOOD)
        if won
        else ft.Icon(ft.Icons.CLOSE, color=theme.ALERT)
        for won in standing.form
    ]
    label, results = _("Last matches"), ", ".join(_("a win") if won else _("a loss") for won in standing.form)
    lines = [
        kit.named(f"{label}: {results}", kit.row([kit.text(label, expand=True), *marks], 4), container=True)
    ]
    people = {_("Best partner"): standing.best_partner, _("Hardest opponent"): standing.hardest_opponent}
    for role, meeting in people.items():
        if meeting:
            name = " & ".join(meeting.side)
            cells = [
                kit.column([kit.muted(role, 13), kit.text(name, 17, weight=kit.MEDIUM)], 0, expand=True),
                kit.text(f"{meeting.won}–{meeting.lost}", 17, weight=kit.BOLD),
            ]
            spoken = f"{role}: {name}, {won_and_lost(meeting.won, meeting.lost)}"
            lines.append(kit.named(spoken, kit.row(cells), container=True))
    return kit.card(kit.column(lines, 8))


def _figures(standing: Standing) -> ft.Control:
    if standing.streak > 0:
        streak = ngettext("{n} win", "{n} wins", standing.streak)
    else:
        streak = ngettext("{n} loss", "{n} losses", -standing.streak)
    figures = {
        _("Won"): str(standing.won),
        _("Lost"): str(standing.lost),
        _("Point difference"): f"{standing.difference:+}".replace("-", "−"),
        _("Shutouts given"): str(standing.shutouts),
        _("Current streak"): streak,
        _("Most wins in a row"): str(standing.best_streak),
    }
    return kit.card(
        kit.column([_line(label, value, f"{label}: {value}") for label, value in figures.items()], 8)
    )


def _meeting_row(meeting: Meeting) -> ft.Control:
    opponent = " & ".join(meeting.side)
    record = won_and_lost(meeting.won, meeting.lost)
    spoken = _("Against {opponent}: {record}").format(opponent=opponent, record=record)
    return kit.card(_line(opponent, f"{meeting.won}–{meeting.lost}", spoken), ft.Padding(14, 10, 14, 10))


def _line(label: str, value: str, spoken: str) -> ft.Control:
    cells = [kit.text(label, expand=True), kit.text(value, 17, weight=kit.BOLD)]
    return kit.named(spoken, kit.row(cells), container=True)
