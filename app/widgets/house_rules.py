"""House rules, for the next match or for a tournament."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from app.state.app import App
from app.texts import _
from app.widgets import kit, theme
from app.widgets.choices import choices
from app.widgets.frame import frame, title_bar
from app.wording import house_rules
from core.rules import TARGETS, BlockWinner, CountedPips, Rules, TiedBlock, TileSet

_USUAL_TARGETS = (50, 100, 150, 200)
_STEP = 5


def house_rules_card(app: App, route: str) -> ft.Control:
    title, summary = _("House rules"), house_rules(app.preferences.now.rules)
    inside = kit.column([kit.text(title, weight=kit.MEDIUM), kit.muted(summary)], 2)
    return kit.link_card(inside, f"{title}: {summary}", lambda: app.navigator.open(route))


@ft.component
def HouseRulesScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    def edit(change: Callable[[Rules], Rules]) -> None:
        app.run(app.preferences.change(lambda stored: replace(stored, rules=change(stored.rules))))

    note = kit.muted(_("For new matches. A match keeps the rules that it began with."))
    body = kit.scrolling([note, *rule_cards(app.preferences.now.rules, edit)])
    return frame(app.display, [title_bar(app, _("House rules")), body])


def rule_cards(rules: Rules, edit: Callable[[Callable[[Rules], Rules]], None]) -> list[ft.Control]:
    """`edit` is handed a change, not a result, so that quick taps all count."""

    def change(**values: Any) -> None:
        edit(lambda old: replace(old, **values))

    def rule(name: str, title: str, options: dict[Any, str], note: str = "") -> ft.Control:
        return choices(title, options, getattr(rules, name), lambda value: change(**{name: value}), note)

    def step(icon: ft.IconData, name: str, by: int) -> ft.Control:
        def stepped(old: Rules) -> Rules:
            return replace(old, target=min(max(old.target + by, TARGETS[0]), TARGETS[-1]))

        return kit.icon_button(
            icon,
            name,
            None if stepped(rules) == rules else partial(edit, stepped),
            fill=theme.KEY,
            repeats=True,
        )

    target = [
        ft.Container(kit.heading(_("Target"), 16), expand=True),
        step(ft.Icons.REMOVE, _("Lower the target"), -_STEP),
        kit.figure(str(rules.target), 28, theme.ACCENT, width=64, text_align=kit.CENTRE),
        step(ft.Icons.ADD, _("Raise the target"), _STEP),
    ]
    usual = [kit.chip(str(n), partial(change, target=n), chosen=n == rules.target) for n in _USUAL_TARGETS]
    sets = {TileSet.DOUBLE_NINE: _("Double-nine, 10 each"), TileSet.DOUBLE_SIX: _("Double-six, 7 each")}
    blocks = {BlockWinner.LOWEST_PLAYER: _("Lowest player"), BlockWinner.LOWEST_TEAM: _("Lowest team sum")}
    ties = {
        TiedBlock.OTHER_TEAM_STARTS: _("Other team starts"),
        TiedBlock.SAME_TEAM_STARTS: _("Same team starts"),
    }
    pips = {CountedPips.OPPONENTS: _("The opponents’"), CountedPips.EVERY_HAND: _("Every hand’s")}
    capicua = _("Going out with a non-double that fits both of two different ends.")
    return [
        kit.card(kit.column([kit.row(target, 4), kit.chips(usual)])),
        rule("set", _("Set"), sets),
        rule("block_winner", _("Winner of a block"), blocks),
        rule("tied_block", _("After a tied block"), ties),
        rule("counted_pips", _("Pips that count"), pips),
        rule("five_doubles", _("Five doubles"), {True: _("May lay down"), False: _("Must play")}),
        rule("capicua", _("Capicúa"), {False: _("No bonus"), True: _("Scores double")}, capicua),
        kit.button(
            _("Back to tournament rules"), None if rules == Rules() else partial(edit, lambda _old: Rules())
        ),
    ]
