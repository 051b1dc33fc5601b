"""Four optional names, with those from earlier matches a tap away."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from app.state.preferences import Settings
from app.texts import _
from app.widgets import kit, theme
from app.widgets.typed_field import TypedField
from core.names import typed_name
from core.public_table import MAX_NAME
from core.record import Pair
from core.seats import TEAMS, PerTeam, Seat, Team, per_team
from core.stats import name_key

_OFFERED = 12
_UNNAMED = (Pair(), Pair())


class TypedNames(ft.Observable):
    """By seat."""

    def __init__(self, names: Sequence[str] = ("", "", "", "")) -> None:
        self.names = tuple(names)

    def put(self, seat: Seat, name: str) -> None:
        self.names = (*self.names[:seat], name, *self.names[seat + 1 :])

    def put_in_first_gap(self, name: str) -> None:
        if gaps := [seat for team in TEAMS for seat in team.seats if not self.names[seat].strip()]:
            self.put(gaps[0], name)

    def tidied(self) -> tuple[str, ...]:
        return tuple(map(typed_name, self.names))

    def pairs(self, before: PerTeam[Pair] = _UNNAMED) -> PerTeam[Pair]:
        names = self.tidied()
        return per_team(lambda team: replace(before[team], players=(names[team], names[team + 2])))


def name_field(
    label: str, value: str, color: str, on_change: kit.Typed, longest: int = MAX_NAME, **more: object
) -> ft.Control:
    draw = partial(
        ft.TextField,
        label=label,
        max_length=longest,
        counter="",
        autocorrect=False,
        text_size=theme.scaled(17),
        label_style=ft.TextStyle(color=theme.MUTED, size=theme.scaled(15)),
        color=color,
        border=ft.OutlineInputBorder(border_radius=12, side=ft.BorderSide(1, theme.OUTLINE)),
        **more,  # type: ignore[arg-type]
    )
    return TypedField(value, on_change, draw)


@ft.component
def NameForm(typed: TypedNames, settings: Settings) -> ft.Control:
    def team_card(team: Team) -> ft.Control:
        ink = theme.TEAM_INK[team]
        labels = [(_("Our player"), _("Our partner")), (_("Their player"), _("Their partner"))][team]
        fields = [
            name_field(label, typed.names[seat], ink, partial(typed.put, seat), expand=True)
            for seat, label in zip(team.seats, labels, strict=True)
        ]
        return kit.card(kit.column([kit.heading((_("Us"), _("Them"))[team], 16, ink), kit.row(fields)]))

    return kit.column([*map(team_card, TEAMS), *offered_names(typed, settings)])


def offered_names(typed: TypedNames, settings: Settings) -> list[ft.Control]:
    in_use = set(map(name_key, typed.names))
    if "" not in in_use:
        return []
    names = [name for name in settings.names if name_key(name) not in in_use][:_OFFERED]
    offers = [kit.chip(name, partial(typed.put_in_first_gap, name)) for name in names]
    if len(settings.last_table) == 4 and in_use == {""}:
        offers.insert(
            0, kit.chip(_("Same four as last time"), partial(setattr, typed, "names", settings.last_table))
        )
    return [kit.chips(offers)] if offers else []
