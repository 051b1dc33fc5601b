"""A ladder as it is drawn: the podium, the other places, and those who have none yet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.club.ladder.standing_screen import won_and_lost
from app.state.club import Placed
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width
from app.widgets.long_list import Item
from app.widgets.podium import podium
from app.widgets.text_fit import width_of
from core.club.ladder import NAMELESS, Standing

_PLACE, _MOVED, _WON_LOST, _RATING, _SIDES = 26, 40, 66, 46, 12


def ladder_rows(
    ui: Ui, standings: Sequence[Standing], page: str, me: str
) -> tuple[list[ft.Control], list[Item]]:
    """The podium, if anyone has a place, and the rows under it."""

    def show(side: tuple[str, ...]) -> None:
        ui.navigator.open(routes.ladder(page, *side))

    def rows(group: Sequence[Standing]) -> list[Item]:
        return [
            (
                "",
                partial(
                    _row,
                    ui,
                    one,
                    partial(show, one.side),
                    (one is group[0], one is group[-1]),
                    is_own=me in one.side,
                ),
            )
            for one in group
        ]

    top = [Placed(one.place, one.side, one.won, one.lost) for one in standings[:3] if one.place]
    placed, unplaced = (
        [one for one in standings[3:] if one.place],
        [one for one in standings if not one.place],
    )
    items: list[Item] = [("", _heads), *rows(placed)] if placed else []
    if unplaced:
        title = kit.heading(_("Not placed yet"), 15, theme.MUTED)
        items += [("", lambda: ft.Container(title, padding=ft.Padding(4, 16, 0, 8))), *rows(unplaced)]
    return [podium(top, _width(ui), lambda one: show(one.side))] if top else [], items


def _width(ui: Ui) -> float:
    """On a wide screen the podium and the rows stand side by side."""
    panes = 1 + ui.display.wide
    return (body_width(ui.display, panes=panes) + MARGIN) / panes - MARGIN


def _cell(
    words: str, size: float, ink: str, width: float, weight: ft.FontWeight = ft.FontWeight.W_400
) -> ft.Control:
    return kit.fitted(words, size, ink, (width, 28), width=width, text_align=ft.TextAlign.END, weight=weight)


def _heads() -> ft.Control:
    labels = [_cell(_("won–lost"), 12, theme.MUTED, _WON_LOST), _cell(_("rating"), 12, theme.MUTED, _RATING)]
    return ft.Container(
        kit.row(labels, 4, alignment=ft.MainAxisAlignment.END), padding=ft.Padding(0, 12, _SIDES, 6)
    )


def _row(ui: Ui, standing: Standing, on_tap: kit.Tap, ends: tuple[bool, bool], *, is_own: bool) -> ft.Control:
    title = _("No name") if standing.side == NAMELESS else standing.title
    name = [
        kit.text(
            title,
            17,
            theme.ACCENT if is_own else theme.INK,
            weight=kit.BOLD if is_own else kit.MEDIUM,
            expand=True,
        )
    ]
    won_lost = _cell(f"{standing.won}–{standing.lost}", 18, theme.INK, _WON_LOST, kit.BOLD)
    spoken = [won_and_lost(standing.won, standing.lost)]
    if standing.place:
        name.insert(0, kit.fitted(str(standing.place), 15, theme.MUTED, (_PLACE, 24), width=_PLACE))
        cells = [_movement(standing.moved), won_lost, _cell(str(standing.rating), 15, theme.MUTED, _RATING)]
        spoken += [
            _("place {place}").format(place=standing.place),
            _("rating {rating}").format(rating=standing.rating),
        ]
        if moved := abs(standing.moved):
            up, down = (
                ngettext("up {n} place", "up {n} places", moved),
                ngettext("down {n} place", "down {n} places", moved),
            )
            spoken.append(up if standing.moved > 0 else down)
    else:
        needs = ngettext("{n} more match", "{n} more matches", standing.needs) if standing.needs else ""
        cells = [_cell(needs, 13, theme.MUTED, _PLACE + _MOVED + _RATING), won_lost]
        spoken += [needs] if needs else []
    inside: ft.Control = kit.row([*name, *cells], 4)
    beside_name = _PLACE + _MOVED + _WON_LOST + _RATING + 2 * _SIDES + 24
    if max(map(width_of, title.split()), default=0) * theme.scaled(17) > _width(ui) - beside_name:
        inside = kit.column([kit.row(name, 4), kit.row(cells, 4, alignment=ft.MainAxisAlignment.END)], 0)
    named = kit.named(f"{title}: {', '.join(spoken)}", inside)
    top, bottom = (theme.RADIUS * is_end for is_end in ends)
    return ft.Container(
        kit.pressable(named, on_tap, padding=ft.Padding.symmetric(horizontal=_SIDES, vertical=16)),
        bgcolor=theme.CARD,
        border_radius=ft.BorderRadius(top, top, bottom, bottom),
    )


def _movement(moved: int) -> ft.Control:
    """Since the last evening."""
    icon, ink = (ft.Icons.ARROW_DROP_UP, theme.GOOD) if moved > 0 else (ft.Icons.ARROW_DROP_DOWN, theme.ALERT)
    parts = [ft.Icon(icon, color=ink, size=22), kit.figure(str(abs(moved)), 14, ink)] if moved else []
    return kit.row(parts, 0, width=_MOVED)
