"""A table on the felt: who plays there, or who is next."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.club.evening import wording
from app.texts import _
from app.widgets import kit, theme
from core.club.evening.events import Lineup
from core.match.seats import TEAMS, PerTeam, Team

_COLOURS = (theme.GOLD, theme.SKY)
_PADDING, _MIDDLE = 10, 24


def table_card(
    heading: str,
    lineup: Lineup,
    notes: PerTeam[str],
    width: float,
    on_player: kit.Typed,
    below: Sequence[ft.Control],
) -> ft.Control:
    """`notes` go under each team."""
    seat_width = (width - 2 * (_PADDING + theme.RIM) - _MIDDLE) / 4
    disc = min(64, 0.6 * seat_width)

    def player(name: str, team: Team) -> ft.Control:
        initial = ft.Container(
            kit.figure(name[:1].upper(), 0.45 * disc, theme.ON_FILL),
            width=disc,
            height=disc,
            bgcolor=_COLOURS[team],
            shape=ft.BoxShape.CIRCLE,
            alignment=ft.Alignment.CENTER,
        )
        size = 0.35 * disc
        words = kit.fitted(
            name, size, theme.IVORY, (seat_width - 4, kit.two_lines(size)), text_align=kit.CENTRE
        )
        seat = kit.column([initial, words], 4, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        return kit.pressable(kit.named(name, seat), partial(on_player, name), radius=4, width=seat_width)

    def note(team: Team) -> ft.Control:
        return kit.text(
            notes[team], 14, _COLOURS[team], weight=kit.MEDIUM, text_align=kit.CENTRE, expand=True
        )

    ours, theirs = ([player(name, team) for name in lineup[team]] for team in TEAMS)
    middle = ft.Container(
        kit.text(_("v"), 16, theme.IVORY), width=_MIDDLE, height=disc, alignment=ft.Alignment.CENTER
    )
    spoken = f"{heading}: {wording.versus(lineup)}"
    parts = [
        kit.heading(heading, 14, theme.IVORY, text_align=kit.CENTRE, semantics_label=spoken),
        kit.row([*ours, middle, *theirs], 0, vertical_alignment=ft.CrossAxisAlignment.START),
        *([kit.row([note(team) for team in TEAMS], _MIDDLE)] if any(notes) else []),
    ]
    return kit.felt(kit.column([*parts, *below], 8), padding=_PADDING)


def empty_table(words: str) -> ft.Control:
    return kit.felt(kit.text(words, 16, theme.IVORY, text_align=kit.CENTRE), padding=28)
