"""The picture that closes an evening: its winners, its best moment, and who moved on the ladder."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

import flet as ft

from app.club.evening import wording
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.tile import TileFace
from app.wording.times import day, next_evening
from core.club.evening.highlights import best_moment
from core.club.evening.log import Log
from core.club.evening.tally import best_of, tally
from core.club.ladder import Standing

_TOP, _CLIMBERS = 5, 2
_UP, _DOWN, _SHADE = "#7ee2a0", "#ffab9f", "#40000000"


def closing_picture(log: Log, name: str, ladder: Sequence[Standing], next_at: float | None) -> ft.Control:
    def line(words: str, size: float = 15, ink: str = theme.IVORY, **more: object) -> ft.Control:
        return kit.text(words, _fixed(size), ink, text_align=kit.CENTRE, **more)  # type: ignore[arg-type]

    evening = log.evening
    played = ngettext("{n} match", "{n} matches", sum(match.winner is not None for match in evening.matches))
    date = [day(datetime.fromisoformat(log.started).astimezone())] if log.started else []
    tiles = [
        TileFace(6, 9, 21, upright=False),
        TileFace(9, 9, 21, upright=True),
        TileFace(9, 5, 21, upright=False),
    ]
    parts = [
        kit.heading(name, _fixed(27), theme.IVORY, text_align=kit.CENTRE),
        line(" · ".join([*date, played])),
        kit.row(tiles, 1, alignment=ft.MainAxisAlignment.CENTER),
    ]
    if best := best_of(tally(evening)):
        words = wording.best(best)
        spoken = _("Best of the night: {names}").format(names=words)
        both = [
            line(_("Best of the night"), 14, weight=kit.MEDIUM),
            line(words, 23, theme.GOLD, weight=kit.BOLD),
        ]
        parts.append(kit.named(spoken, kit.column(both, 2), container=True))
    if moment := best_moment(evening):
        parts.append(line(wording.moment(moment)))
    placed = [standing for standing in ladder if standing.place]
    climbers = sorted((one for one in placed[_TOP:] if one.moved > 0), key=lambda one: -one.moved)[:_CLIMBERS]
    if rows := [_row(one) for one in (*placed[:_TOP], *(one for one in placed if one in climbers))]:
        parts.append(ft.Container(kit.column(rows, 12), bgcolor=_SHADE, border_radius=14, padding=14))
    if words := next_evening(next_at):
        parts.append(line(words, 16, weight=kit.MEDIUM))
    return kit.felt(kit.column(parts, 8), padding=ft.Padding.symmetric(horizontal=12, vertical=18))


def _fixed(size: float) -> float:
    """It is for other phones, so this one's large text leaves it be."""
    return size / theme.scaled(1)


def _row(standing: Standing) -> ft.Control:
    ink, is_up = theme.GOLD if standing.place == 1 else theme.IVORY, standing.moved > 0
    arrow = ft.Icon(
        ft.Icons.ARROW_DROP_UP if is_up else ft.Icons.ARROW_DROP_DOWN, color=_UP if is_up else _DOWN, size=22
    )
    moved = (
        [arrow, kit.text(str(abs(standing.moved)), _fixed(14), _UP if is_up else _DOWN)]
        if standing.moved
        else []
    )
    record = f"{standing.won}–{standing.lost}"
    parts = [
        kit.text(str(standing.place), _fixed(15), theme.IVORY, width=24),
        kit.text(standing.title, _fixed(17), ink, weight=kit.MEDIUM, expand=True),
        kit.row(moved, 0, width=44),
        kit.text(record, _fixed(17), theme.IVORY, weight=kit.BOLD, width=64, text_align=ft.TextAlign.RIGHT),
    ]
    return kit.row(parts, 4)
