"""The latest round, table by table: to look at before it is called, and to swap two teams."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament import format_wording
from app.tournament.base_desk import Desk
from app.tournament.changes import submit
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.long_list import Item, LongList
from core.tournament.events import CallRound, Swap
from core.tournament.formats.rounds import with_first_matches
from core.tournament.state import Tournament


def open_round(state: Tournament) -> int | None:
    """The round that the desk may still call or change."""
    return len(state.rounds) if state.may_swap else None


@ft.component
def RoundScreen(ui: Ui, desk: Desk, number: int) -> ft.Control:
    state, parent = desk.state, routes.desk(desk.id)
    paired = with_first_matches(state.rounds[number])
    first, set_first = ft.use_state("")
    met = _meetings(state, number)

    def pick(team: str) -> None:
        set_first("" if first else team)
        if first and first != team:
            ui.run(submit(ui, desk, Swap(number, (first, team), **desk.stamp())))

    async def call() -> None:
        await submit(ui, desk, CallRound(number, **desk.stamp()))
        ui.navigator.back(parent)

    def chips(teams: Sequence[str]) -> ft.Control:
        named = ((team, state.team(team)) for team in teams)
        return kit.chips(
            [
                kit.chip(f"{team.name} · {team.wins}–{team.losses}", partial(pick, key), chosen=key == first)
                for key, team in named
            ]
        )

    def item(title: str, *sides: Sequence[str], note: str = "") -> Item:
        def draw() -> ft.Control:
            top = [kit.text(title, 13, theme.ACCENT, weight=kit.MEDIUM), kit.text(note, 13, theme.ALERT)]
            rows = [chips(side) for side in sides]
            between = [kit.muted(_("against"), 13)] * (len(rows) - 1)
            return kit.card(kit.column([kit.row(top, wrap=True), rows[0], *between, *rows[1:]], 4), 10)

        return " ".join(state.team(team).name for side in sides for team in side), draw

    def table(at: int, seated: Sequence[str]) -> Item:
        title, sides = _("Pairing {n}").format(n=at), (seated[::2], seated[1::2])
        if len(seated) == 2:
            return item(title, seated, note=_("they have met before") if frozenset(seated) in met else "")
        again = any(frozenset(side) in met for side in sides)
        return item(title, *sides, note=_("partners for a second time") if again else "")

    items = [table(at, seated) for at, seated in enumerate(paired.tables, start=1)]
    items += [item(_("Bye"), paired.byes)] if paired.byes else []
    if paired.cut:
        outside = [team.id for team in state.standings if team.id not in paired.cut and not team.withdrawn]
        items += [item(_("Just missed it"), outside[: len(paired.cut)])] if outside else []
    hint = _("Tap who takes the place of {team}.") if first else _("To swap two, tap one and then the other.")
    on_call = use_once(ui, call)
    parts = [
        title_bar(ui, format_wording.round_title(state, number), parent=parent),
        kit.announced(kit.muted(hint.format(team=first and state.team(first).name), 15)),
        LongList(items),
    ]
    return frame(ui.display, parts if paired.called else [*parts, kit.main_button(_("Call it"), on_call)])


def _meetings(state: Tournament, number: int) -> set[frozenset[str]]:
    """In the rounds before: opponents, or partners where those change. A cut may repeat any."""
    earlier = [] if state.rounds[number].cut else [each for at, each in state.rounds.items() if at < number]
    tables = [table for each in earlier for table in each.tables]
    return {frozenset(two) for t in tables for two in ([t] if len(t) == 2 else [t[::2], t[1::2]])}
