"""Choosing a format: from the teams, tables and hours, when each would end, and which suits the hall."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament import format_wording
from app.tournament.base_desk import Desk
from app.widgets import kit, theme
from app.widgets.choices import stepper
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar, two_panes
from app.widgets.hooks import use_once
from app.widgets.house_rules import RulesChooser
from app.wording.rules import house_rules
from core.match.rules import Rules
from core.tournament.choice import Kind
from core.tournament.desk.chooser import Option, options
from core.tournament.events import Changes, Configure
from core.tournament.limits import MAX_TEAMS, TABLES
from core.tournament.state import Tournament

_HOURS = range(1, 25)
_USUAL_TEAMS = 12


@dataclass(frozen=True)
class _Hall:
    rules: Rules
    alone: bool
    entrants: int
    tables: int | None
    """None is as many as are needed, so that a wrong guess at the teams keeps no table empty."""
    hours: int = 4
    picked: Kind | None = None
    """None follows the recommendation."""

    @property
    def field(self) -> range:
        return range(4 if self.alone else 2, MAX_TEAMS + 1)

    def with_alone(self, alone: bool, *, is_listed: bool) -> _Hall:
        count = self.entrants if is_listed else self.entrants * 2 if alone else self.entrants // 2
        hall = replace(self, alone=alone, picked=None)
        return replace(hall, entrants=min(max(count, hall.field[0]), hall.field[-1]))


def _hall_of(state: Tournament) -> _Hall:
    settings, kind = state.settings, state.settings.format.kind
    hall = _Hall(settings.rules, False, len(state.teams) or _USUAL_TEAMS, settings.tables)
    hall = hall.with_alone(
        kind is Kind.INDIVIDUAL, is_listed=bool(state.teams) or kind is not Kind.INDIVIDUAL
    )
    was_chosen = bool(state.teams) or kind is not Kind.DOUBLE_ELIMINATION
    return replace(hall, picked=kind) if was_chosen else hall


@ft.component
def ChooserScreen(ui: Ui, desk: Desk) -> ft.Control:
    state, parent = desk.state, routes.desk(desk.id)
    hall, set_hall = use_draft(ui, f"{parent}/format", _Hall, _hall_of(state))
    shows_rules, set_shows_rules = ft.use_state(False)
    tables = hall.tables or hall.entrants // (4 if hall.alone else 2)
    asked = (replace(state.settings, rules=hall.rules), hall.entrants, tables, hall.hours, hall.alone)
    offered = ft.use_memo(lambda: options(*asked), list(asked))
    chosen = next((option for option in offered if option.format.kind is hall.picked), offered[0])
    words = format_wording.entrants(hall.alone)

    async def save() -> None:
        changes = Changes(format=chosen.format, tables=hall.tables, rules=hall.rules)
        await desk.change(Configure(changes, **desk.stamp()))
        if desk.state.teams:
            ui.navigator.back(parent)
        else:
            ui.navigator.replace(routes.desk(desk.id, "add"))

    def edit(name: str, shown: object, change: Callable[..., object]) -> None:
        set_hall(lambda old: replace(old, **{name: change(getattr(old, name) or shown)}))  # type: ignore[arg-type]

    def pick(which: Kind) -> None:
        set_hall(lambda old: replace(old, picked=which))

    on_save = use_once(ui, save)
    bar = title_bar(ui, state.settings.name or _("Tournament"), parent=parent)
    if shows_rules:
        rules = kit.scrolling([RulesChooser(ui, hall.rules, partial(edit, "rules", None))])
        done = kit.main_button(_("Done"), partial(set_shows_rules, False))
        return kit.keyed("rules", frame(ui.display, [bar, rules, done]))
    numbers = [
        stepper(words.title, hall.entrants, hall.field, partial(edit, "entrants", None)),
        stepper(_("Tables"), tables, TABLES, partial(edit, "tables", tables)),
        stepper(_("Hours in the hall"), hall.hours, _HOURS, partial(edit, "hours", None)),
    ]
    change = _link(_("Change"), partial(set_shows_rules, True), _("Change the house rules"))
    top = [
        kit.card(kit.column(numbers, 6), ft.Padding(14, 8, 8, 8)),
        kit.row([kit.muted(house_rules(hall.rules), expand=True), change]),
    ]
    cards = [
        _card(option, partial(pick, option.format.kind), chosen=option is chosen, is_best=at == 0)
        for at, option in enumerate(offered)
    ]
    other_way = _link(
        _("People come as teams") if hall.alone else _("People come alone, and change partners"),
        lambda: set_hall(hall.with_alone(not hall.alone, is_listed=bool(state.teams))),
    )
    button = kit.main_button(_("Save") if state.teams else words.add_the, on_save)
    if ui.display.wide:
        panes = two_panes([kit.scrolling([*top, other_way], 0)], [kit.scrolling(cards, 8), button])
        return kit.keyed("panes", frame(ui.display, [bar, panes], panes=2))
    body = kit.scrolling([*top, kit.column(cards, 8), other_way], 0)
    return kit.keyed("pane", frame(ui.display, [bar, body, button]))


def _link(label: str, on_tap: kit.Tap, name: str | None = None) -> ft.Control:
    words = kit.text(label, 15, theme.ACCENT, weight=kit.MEDIUM, text_align=kit.CENTRE, semantics_label=name)
    return kit.pressable(ft.Container(words, padding=ft.Padding(8, 15, 8, 15)), on_tap)


def _card(option: Option, on_tap: kit.Tap, *, chosen: bool, is_best: bool) -> ft.Control:
    name, lasts = format_wording.format_name(option.format), format_wording.duration(option.seconds)
    promise = format_wording.format_promise(option.format, option.least_matches)
    verdict = _("too long") if not option.fits else _("best fit") if is_best else _("fits")
    ink = theme.INK if option.fits or chosen else theme.MUTED
    tick = [ft.Icon(ft.Icons.CHECK_CIRCLE, size=20, color=theme.ACCENT)] if chosen else []
    first = [
        *tick,
        kit.text(name, 17, ink, weight=kit.MEDIUM, expand=True),
        kit.text(lasts, 17, theme.ACCENT if option.fits else theme.MUTED, weight=kit.BOLD),
    ]
    second = [
        kit.muted(promise, 13, expand=True),
        kit.text(verdict, 13, theme.INK if option.fits else theme.ALERT, weight=kit.MEDIUM),
    ]
    inside = kit.column([kit.row(first, 6), kit.row(second, 6)], 6)
    return kit.pressable(
        kit.named(f"{name}. {promise}. {lasts}, {verdict}", inside, selected=chosen),
        on_tap,
        fill=theme.CARD,
        edge=ft.BorderSide(2, theme.ACCENT) if chosen else None,
        padding=ft.Padding(14, 18, 14, 18),
    )
