"""A table's optional names, picked from the list of players or typed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from app.state.players import PlayerStore
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.drafts import use_draft_of
from app.widgets.hooks import watch
from app.widgets.typed_field import TypedField
from core.club.players import Players
from core.match.names import fold, typed_name
from core.match.record import Pair, Teams
from core.match.seats import SEATS, TEAMS, Seat, Team
from core.table.public import MAX_NAME

OFFERED = 12
_NO_NAMES = ("", "", "", "")
_UNNAMED = (Pair(), Pair(), Pair())


class TypedNames(ft.Observable):
    """By seat."""

    def __init__(self, names: Sequence[str] = _NO_NAMES) -> None:
        self.names = (*names, *_NO_NAMES[len(names) :])
        self.players = len(names)
        self.typing: Seat | None = None
        """The seat whose name may be half typed."""

    def put(self, seat: Seat, name: str) -> None:
        self.names, self.typing = (*self.names[:seat], name, *self.names[seat + 1 :]), None

    def type(self, seat: Seat, name: str) -> None:
        self.put(seat, name)
        self.typing = seat

    @property
    def first_gap(self) -> Seat | None:
        seats = sorted(SEATS, key=lambda seat: seat.team) if self.players == 4 else SEATS[: self.players]
        return next((seat for seat in seats if not self.names[seat].strip()), None)

    def tidied(self, players: Players) -> tuple[str, ...]:
        return players.at_one_table([typed_name(name) for name in self.names[: self.players]])

    def pairs(self, players: Players, before: Teams = _UNNAMED) -> Teams:
        names = self.tidied(players)
        teams = 2 if self.players == 4 else self.players
        return tuple(replace(before[team], players=names[team::teams]) for team in range(teams))


def use_typed_names(ui: Ui, form: str, first: Sequence[str] = _NO_NAMES) -> TypedNames:
    typed = ft.use_memo(lambda: TypedNames(first), [])
    use_draft_of(ui, f"{form}/names", tuple[str, str, str, str], typed, "names")
    return typed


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
def NameForm(ui: Ui, store: PlayerStore, typed: TypedNames) -> ft.Control:
    def team_card(team: Team) -> ft.Control:
        ink = theme.TEAM_INK[team]
        labels = [(_("Our player"), _("Our partner")), (_("Their player"), _("Their partner"))][team]
        fields = [
            name_field(label, typed.names[seat], ink, partial(typed.type, seat), expand=True)
            for seat, label in zip(team.seats, labels, strict=True)
        ]
        return kit.card(kit.column([kit.heading((_("Us"), _("Them"))[team], 16, ink), kit.row(fields)]))

    def own_field(seat: Seat) -> ft.Control:
        label = _("Player {n}").format(n=seat + 1)
        return name_field(label, typed.names[seat], theme.TEAM_INK[seat], partial(typed.type, seat))

    if typed.players == 4:
        cards = [team_card(team) for team in TEAMS]
    else:
        note = kit.muted(_("Each for themselves, in playing order. It won’t count on the ladder."))
        cards = [kit.card(kit.column([note, *map(own_field, SEATS[: typed.players])]), key="alone")]
    return kit.column([*cards, OfferedNames(ui, store, typed)])


@ft.component
def OfferedNames(ui: Ui, store: PlayerStore, typed: TypedNames) -> ft.Control:
    """The players who fit the name being typed, or else those who could take the next seat."""
    watch(store)
    show_all, set_show_all = ft.use_state(False)
    players, gap, last_table = store.now, typed.first_gap, ui.preferences.now.last_table
    seated = {fold(players.name_of(name)) for name in typed.names[: typed.players]}
    offers, half_typed = _for_typed_name(players, typed)
    if gap is not None and not half_typed:
        free = [name for name in players.listed if fold(name) not in seated]
        shown = sorted(free, key=fold) if show_all else free[:OFFERED]
        offers += [kit.chip(name, partial(typed.put, gap, name)) for name in shown]
        if len(shown) < len(free):
            offers.append(kit.chip(_("All players…"), partial(set_show_all, True)))
    if len(last_table) == typed.players == 4 and seated == {""}:
        same = partial(setattr, typed, "names", tuple(map(players.name_of, last_table)))
        offers.insert(0, kit.chip(_("Same four as last time"), same))
    return kit.chips(offers)


def _for_typed_name(players: Players, typed: TypedNames) -> tuple[list[ft.Control], bool]:
    """What could replace it, and whether it is only the start of a player's name."""
    if (seat := typed.typing) is None or not (name := typed.names[seat].strip()):
        return [], False
    if known := players.find(name):
        labels = {known.name: known.name} if known.name != name else {}
        spelt = known.name if fold(known.name) == fold(name) else name
        labels[players.namesake(spelt)] = _("Another {name}").format(name=spelt)
    else:
        seated = set(map(players.name_of, typed.names))
        labels = {one: one for one in players.starting_with(name) if one not in seated}
    offers = [kit.chip(label, partial(typed.put, seat, one)) for one, label in labels.items()]
    return offers[:OFFERED], bool(offers) and not known


async def remember_table(ui: Ui, store: PlayerStore, names: Sequence[str]) -> None:
    """By seat, with a blank for a bot."""
    await store.add(names)
    if len(names) == 4 and all(names):
        await ui.preferences.set(last_table=tuple(names))
