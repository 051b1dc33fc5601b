"""A card of choices for each house rule."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import flet as ft

from app.texts import _
from app.widgets import kit
from app.widgets.choices import EditNumber, choices, stepper
from app.wording.rules import bonus_name
from core.match.presets import PRESETS, Preset
from core.match.rules import (
    BONUS_POINTS,
    TARGETS,
    BlockWinner,
    BonusKind,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)

Edit: TypeAlias = Callable[[Callable[[Rules], Rules]], None]
"""It is handed a change, not a result, so that quick taps all count."""

_USUAL_TARGETS = (50, 100, 150, 200, 300, 500)
_USUAL_BONUSES = (0, 25, 30, 50, 100)
_stepper = partial(stepper, by=5)


def bonus_meanings() -> dict[BonusKind, str]:
    return {
        BonusKind.CAPICUA: _("Going out with a non-double that fits both of two different ends."),
        BonusKind.ALL_PASS: _("The other three pass after your tile, and you play again."),
        BonusKind.OPENING_PASS: _("The next player can’t answer your opening tile, and your partner can."),
        BonusKind.DOUBLE_BLANK: _("Going out with 0-0."),
        BonusKind.FIRST_GAMES: _("For the winners of each of the match’s first games."),
    }


def target_card(rules: Rules, edit: Edit) -> ft.Control:
    def edit_target(change: Callable[[int], int]) -> None:
        edit(lambda old: replace(old, target=change(old.target)))

    stepper = _stepper(_("Target"), rules.target, TARGETS, edit_target)
    return kit.card(kit.column([stepper, _usual(_USUAL_TARGETS, rules.target, edit_target)]))


def rule_cards(rules: Rules, edit: Edit) -> list[ft.Control]:
    def rule(name: str, title: str, options: dict[Any, str]) -> ft.Control:
        def choose(value: Any) -> None:
            edit(lambda old: replace(old, **{name: value}))

        return choices(title, options, getattr(rules, name), choose)

    sets = {TileSet.DOUBLE_NINE: _("Double-nine, 10 each"), TileSet.DOUBLE_SIX: _("Double-six, 7 each")}
    first = {FirstOpener.DRAW: _("Winners of the draw"), FirstOpener.HIGHEST_DOUBLE: _("Highest double")}
    later = {
        LaterOpener.WINNING_TEAM: _("Winning team"),
        LaterOpener.WINNING_PLAYER: _("Winning player"),
        LaterOpener.ROTATING: _("Each seat in turn"),
    }
    blocks = {
        BlockWinner.LOWEST_PLAYER: _("Lowest player"),
        BlockWinner.LOWEST_TEAM: _("Lowest team sum"),
        BlockWinner.BLOCKER_OR_NEXT: _("Last tile against next player"),
    }
    ties = {
        TiedBlock.OTHER_TEAM_STARTS: _("Other team starts"),
        TiedBlock.SAME_TEAM_STARTS: _("Same team starts"),
        TiedBlock.OPENER_WINS: _("The openers win it"),
    }
    pips = {CountedPips.OPPONENTS: _("The opponents’"), CountedPips.EVERY_HAND: _("Every hand’s")}
    return [
        rule("set", _("Set"), sets),
        rule("first_opener", _("Who opens the first game"), first),
        rule("later_opener", _("Who opens later games"), later),
        rule("block_winner", _("Winner of a block"), blocks),
        rule("tied_block", _("After a tied block"), ties),
        rule("counted_pips", _("Pips that count"), pips),
        rule("five_doubles", _("Five doubles"), {True: _("May lay down"), False: _("Must play")}),
        rule("capicua", _("A game won by capicúa"), {False: _("Scores as usual"), True: _("Scores double")}),
        kit.heading(_("Bonuses")),
        *(_bonus_card(rules, kind, edit) for kind in BonusKind if kind is not BonusKind.FIRST_GAMES),
        _first_games_card(rules, edit),
    ]


def _edit_bonus(edit: Edit, kind: BonusKind, change: Callable[[Any], Any]) -> None:
    def changed(old: Rules) -> Rules:
        return replace(old, bonuses=replace(old.bonuses, **{kind.value: change(getattr(old.bonuses, kind))}))

    edit(changed)


def _bonus_card(rules: Rules, kind: BonusKind, edit: Edit) -> ft.Control:
    points, edit_points = rules.bonuses.for_plays.get(kind, 0), partial(_edit_bonus, edit, kind)
    parts = [
        _stepper(bonus_name(kind), points, BONUS_POINTS, edit_points),
        kit.muted(bonus_meanings()[kind]),
        _usual(_USUAL_BONUSES, points, edit_points),
    ]
    return kit.card(kit.column(parts, 8))


def _first_games_card(rules: Rules, edit: Edit) -> ft.Control:
    kind, prizes = BonusKind.FIRST_GAMES, rules.bonuses.first_games
    edit_prizes = partial(_edit_bonus, edit, kind)

    def edit_prize(index: int, change: Callable[[int], int]) -> None:
        edit_prizes(lambda old: tuple(change(each) if at == index else each for at, each in enumerate(old)))

    def switch(on: bool) -> None:
        edit_prizes(lambda old: (old or PRESETS[Preset.PUERTO_RICAN].bonuses.first_games) if on else ())

    options = {False: _("No bonus"), True: _("A bonus")}
    card = choices(bonus_name(kind), options, bool(prizes), switch, bonus_meanings()[kind])
    steppers = [
        _stepper(_("Game {n}").format(n=index + 1), points, BONUS_POINTS, partial(edit_prize, index))
        for index, points in enumerate(prizes)
    ]
    return kit.column([card, kit.card(kit.column(steppers, 8))]) if prizes else card


def _usual(values: Sequence[int], chosen: int, edit: EditNumber) -> ft.Control:
    def chip(value: int) -> ft.Control:
        return kit.chip(str(value or _("No bonus")), lambda: edit(lambda _old: value), chosen=value == chosen)

    return kit.chips([chip(value) for value in values])
