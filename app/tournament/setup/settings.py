"""A tournament's settings, each choice shown with what it does to the finishing time."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, cast

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament.base_desk import Desk
from app.tournament.changes import submit
from app.tournament.format_wording import format_name
from app.tournament.wording import finish_time
from app.widgets import kit, theme
from app.widgets.choices import choices, stepper
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.house_rules import RulesChooser
from app.widgets.name_form import name_field
from core.match.names import check_visible
from core.match.rules import Rules
from core.tournament.choice import FormatChoice, Kind
from core.tournament.desk.forecast import preview
from core.tournament.events import Changes, Configure
from core.tournament.limits import CUTS, ROUNDS, TABLES

_LOSERS_TARGETS = (100, 75, 50)
_TIME_CAPS = (45, 30, 20)


@ft.component
def DeskSettingsScreen(ui: Ui, desk: Desk) -> ft.Control:
    """Nothing changes until Save, so the choices can be tried against the clock."""
    no_edits: dict[str, Any] = {}
    state, parent = desk.state, routes.desk(desk.id)
    edits, set_edits = use_draft(ui, f"{parent}/settings", Changes, no_edits)
    now = ft.use_memo(time.time, [])

    def value(name: str) -> Any:
        return edits.get(name, getattr(state.settings, name))

    def edit(name: str, new: object) -> None:
        set_edits(lambda old: {**old, name: new})

    def edit_rules(change: Callable[[Rules], Rules]) -> None:
        set_edits(lambda old: {**old, "rules": change(old.get("rules", state.settings.rules))})

    def step_tables(by: int) -> None:
        edit("tables", min(max((value("tables") or len(state.tables)) + by, TABLES[0]), TABLES[-1]))

    timing = {name: value(name) for name in ("tables", "losers_target", "time_cap", "rules", "format")}
    finish = ft.use_memo(lambda: preview(state, cast("Changes", timing), now), list(timing.values()))

    async def save() -> None:
        if changes := {name: new for name, new in edits.items() if new != getattr(state.settings, name)}:
            check_visible(changes.get("name", ""))
            if not await submit(ui, desk, Configure(cast("Changes", changes), **desk.stamp())):
                return
        ui.navigator.back(parent)

    def setting(name: str, title: str, options: dict[Any, str], note: str = "") -> ft.Control:
        return choices(title, options, value(name), partial(edit, name), note)

    def text(name: str, label: str) -> ft.Control:
        return name_field(label, value(name), theme.INK, partial(edit, name), longest=63)

    count = value("tables")
    tables = [
        ft.Container(kit.heading(_("Tables"), 16), expand=True),
        kit.icon_button(
            ft.Icons.REMOVE, _("Fewer tables"), partial(step_tables, -1), fill=theme.KEY, repeats=True
        ),
        kit.figure(str(count or "–"), 28, theme.ACCENT, width=64, text_align=kit.CENTRE),
        kit.icon_button(
            ft.Icons.ADD, _("More tables"), partial(step_tables, 1), fill=theme.KEY, repeats=True
        ),
    ]
    enough = kit.chips(
        [kit.chip(_("As many as needed"), partial(edit, "tables", None), chosen=count is None)]
    )
    body = [
        *_of_the_format(ui, desk, value("format"), edit, setting),
        kit.muted(_("A match that is already called keeps its rules and its time cap.")),
        kit.card(kit.column([kit.row(tables, 4), enough])),
        setting(
            "time_cap",
            _("Time cap"),
            {None: _("Off"), **{n: _("{n} min").format(n=n) for n in _TIME_CAPS}},
            _("The game in hand is finished, then the leader wins. A level score plays one more."),
        ),
        setting(
            "approval", _("A table’s report"), {False: _("Counts at once"), True: _("Waits for the desk")}
        ),
        kit.card(kit.column([text("name", _("Tournament name"))])),
        kit.card(
            kit.column(
                [
                    kit.muted(
                        _(
                            "For a join-the-Wi-Fi QR code on the cards, and on a board or poster that you "
                            "open from this desk."
                        )
                    ),
                    text("wifi_name", _("Wi-Fi name")),
                    text("wifi_password", _("Wi-Fi password")),
                ]
            )
        ),
        kit.heading(_("House rules")),
        RulesChooser(ui, value("rules"), edit_rules),
    ]
    forecast = kit.announced(
        kit.text(finish_time(finish, now), 17, theme.ACCENT, weight=kit.MEDIUM, text_align=kit.CENTRE),
    )
    parts = [title_bar(ui, _("Settings and timing"), parent=parent), kit.scrolling(body), forecast]
    return frame(ui.display, [*parts, kit.main_button(_("Save"), use_once(ui, save))])


def _of_the_format(
    ui: Ui,
    desk: Desk,
    chosen: FormatChoice,
    edit: Callable[[str, object], None],
    setting: Callable[..., ft.Control],
) -> Iterator[ft.Control]:
    state = desk.state
    kind, rounds = chosen.kind, chosen.rounds or state.planned_rounds or 1

    def step_rounds(step: Callable[[int], int]) -> None:
        edit("format", replace(chosen, rounds=step(rounds)))

    if not state.drawn:
        name = format_name(chosen)
        change = partial(ui.navigator.open, routes.desk(desk.id, "format"))
        inside = kit.column([kit.text(_("Change the format"), weight=kit.MEDIUM), kit.muted(name)], 2)
        yield kit.link_card(inside, _("Change the format") + f": {name}", change)
    if kind.takes_rounds:
        yield kit.card(stepper(_("Rounds"), rounds, ROUNDS, step_rounds))
    if kind.takes_cut:
        cuts = {
            replace(chosen, cut=n): _("The best {n}").format(n=n) if n else _("Nobody") for n in (None, *CUTS)
        }
        yield setting("format", _("Who plays on after the rounds"), cuts, _("They are out after one loss."))
    if kind.has_standings:
        yield setting(
            "look_first",
            _("A new round"),
            {False: _("Is called at once"), True: _("Waits for me to look")},
        )
        totals = {False: _("Up to the target"), True: _("Whole totals")}
        yield setting("whole_totals", _("Points that count for the standings"), totals)
    if kind is Kind.DOUBLE_ELIMINATION:
        targets = {n: _("To {target}").format(target=n) if n else _("Off") for n in (None, *_LOSERS_TARGETS)}
        yield setting("losers_target", _("Shorter matches on the losers’ side"), targets)
