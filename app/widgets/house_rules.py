"""House rules, for the next match or for a tournament: by name, or adjusted and saved under a new one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import flet as ft

from app.state.collection import StoredValue
from app.state.preferences import Preferences
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, watch
from app.widgets.name_form import name_field
from app.widgets.rule_cards import Edit, rule_cards, target_card
from app.wording.rules import differences, house_rules, preset_names
from core.match.names import fold, typed_name
from core.match.presets import PRESETS, Preset
from core.match.rules import Rules


@dataclass(frozen=True)
class NamedRules(StoredValue):
    PREFIX = "rules/"

    name: str
    rules: Rules


def use_saved_rules(ui: Ui) -> list[NamedRules]:
    stored = ui.collection(NamedRules)
    watch(stored)
    return [saved for _key, saved in sorted((use_loaded(ui, stored.all, [stored.revision]) or {}).items())]


@ft.component
def HouseRulesCard(ui: Ui, route: str) -> ft.Control:
    watch(ui.preferences)
    title, rules = _("House rules"), ui.preferences.now.rules
    saved = use_saved_rules(ui)
    summary = next((named.name for named in saved if named.rules == rules), house_rules(rules))
    ways = list(dict.fromkeys([*PRESETS.values(), *(named.rules for named in saved)]))

    def step(icon: ft.IconData, name: str, by: int) -> ft.Control:
        def stepped(old: Preferences) -> Preferences:
            return (
                replace(old, rules=ways[(ways.index(old.rules) + by) % len(ways)])
                if old.rules in ways
                else old
            )

        return kit.icon_button(icon, name, lambda: ui.run(ui.preferences.change(stepped)), repeats=True)

    words = [
        kit.muted(title, 13, text_align=kit.CENTRE),
        kit.text(summary, weight=kit.MEDIUM, text_align=kit.CENTRE),
    ]
    inside = kit.named(f"{title}: {summary}", kit.column(words, 0))
    parts = [kit.pressable(inside, lambda: ui.navigator.open(route), padding=12, expand=True)]
    # Rules that were adjusted and never saved would be lost by a step.
    if rules in ways:
        before = step(ft.Icons.CHEVRON_LEFT, _("Previous rules"), -1)
        parts = [before, *parts, step(ft.Icons.CHEVRON_RIGHT, _("Next rules"), 1)]
    return kit.card(kit.row(parts, 0), 0)


@ft.component
def HouseRulesScreen(ui: Ui, _path: tuple[str, ...]) -> ft.Control:
    watch(ui.preferences)

    def edit(change: Callable[[Rules], Rules]) -> None:
        ui.run(ui.preferences.change(lambda stored: replace(stored, rules=change(stored.rules))))

    note = kit.muted(_("For new matches. A match keeps the rules that it began with."))
    body = kit.scrolling([note, RulesChooser(ui, ui.preferences.now.rules, edit)])
    return frame(ui.display, [title_bar(ui, _("House rules")), body])


@ft.component
def RulesChooser(ui: Ui, rules: Rules, edit: Edit) -> ft.Control:
    saved = use_saved_rules(ui)
    presets = [NamedRules(name, PRESETS[preset]) for preset, name in preset_names().items()]
    has_a_name = any(named.rules == rules for named in (*saved, *presets))
    adjusting, set_adjusting = ft.use_state(not has_a_name)

    def option(named: NamedRules, **more: Any) -> ft.Control:
        return _option(named, named.rules == rules, lambda: edit(lambda _old: named.rules), **more)

    def saved_option(named: NamedRules) -> ft.Control:
        label = _("Delete {name}").format(name=named.name)
        delete = kit.icon_button(ft.Icons.DELETE_OUTLINE, label, lambda: ui.run(_delete(ui, named, label)))
        return kit.row([option(named, expand=True), delete], 4)

    parts = [
        target_card(rules, edit),
        *map(saved_option, saved),
        *map(option, presets),
        kit.muted(
            _("Each country’s rules are a common way to play there. Tables differ, so change any of them.")
        ),
    ]
    if adjusting:
        parts += rule_cards(rules, edit)
    else:
        parts.append(kit.button(_("Adjust these rules"), partial(set_adjusting, True)))
    return kit.column(parts if has_a_name else [*parts, _SaveCard(ui, rules)])


def _option(named: NamedRules, chosen: bool, on_tap: kit.Tap, **more: Any) -> ft.Control:
    line = differences(named.rules) if chosen else _in_short(named.rules)
    icon = ft.Icons.RADIO_BUTTON_CHECKED if chosen else ft.Icons.RADIO_BUTTON_UNCHECKED
    words = kit.column([kit.text(named.name, 17, weight=kit.MEDIUM), kit.muted(line)], 2, expand=True)
    inside = kit.row([ft.Icon(icon, color=theme.ACCENT if chosen else theme.MUTED), words], 12)
    return kit.pressable(
        kit.named(f"{named.name}: {line}", inside, selected=chosen),
        on_tap,
        fill=theme.CARD,
        edge=ft.BorderSide(2, theme.ACCENT) if chosen else None,
        padding=ft.Padding.symmetric(horizontal=14, vertical=14),
        **more,
    )


def _in_short(rules: Rules) -> str:
    lines = {
        PRESETS[Preset.BROTHERHOOD]: _("To 150, double-nine. The tournament’s rules."),
        PRESETS[Preset.CUBAN]: _("To 100, and otherwise the same."),
        PRESETS[Preset.DOMINICAN]: _("To 200, double-six, with bonuses of 25."),
        PRESETS[Preset.PUERTO_RICAN]: _("To 500, double-six, with bonuses of up to 100."),
        PRESETS[Preset.VENEZUELAN]: _("To 100, double-six. Each seat opens in turn."),
    }
    return lines.get(rules) or differences(rules)


@ft.component
def _SaveCard(ui: Ui, rules: Rules) -> ft.Control:
    typed, set_typed = use_draft(ui, "house rules/name", str, "")

    async def save() -> None:
        name, stored = typed_name(typed), ui.collection(NamedRules)
        question = _("Replace the rules saved as {name}?").format(name=name)
        if not await stored.get(fold(name)) or await ui.prompts.ask(question, [Option(_("Replace"), True)]):
            await stored.put(fold(name), NamedRules(name, rules))

    on_save = (lambda: ui.run(save())) if typed.strip() else None
    field = name_field(_("A name for these rules"), typed, theme.INK, set_typed)
    return kit.card(kit.column([field, kit.button(_("Save these rules"), on_save, fill=theme.ACCENT_FILL)]))


async def _delete(ui: Ui, named: NamedRules, question: str) -> None:
    if await ui.prompts.ask(question, [Option(_("Delete"), True)]):
        await ui.collection(NamedRules).remove(fold(named.name))
