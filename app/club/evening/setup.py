"""Before an evening: who came, and how they take turns. Both can be changed later."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.people import WhoIsHere
from app.club.evening.store import EveningStore
from app.club.job import ClubJob
from app.device import web_page
from app.state.ui import Ui
from app.texts import _, explain
from app.widgets import kit, theme
from app.widgets.choices import choices
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.house_rules import HouseRulesCard, HouseRulesScreen
from app.widgets.name_form import name_field
from core.club.evening.events import TABLES, Arrive, Configure, Entrant, EveningSettings, Leave, Mode
from core.club.evening.state import Evening
from core.match.names import typed_name


@ft.component
def SetupScreen(job: ClubJob, store: EveningStore, last: Evening, path: tuple[str, ...]) -> ft.Control:
    chosen, set_chosen = _use_settings(job, "evening/new", last.settings)
    nobody: list[Entrant] = []
    here, set_ticked = use_draft(job, "evening/ticked", list[Entrant], nobody)
    # The tables follow the ticks, unless they ran short last time or have been chosen now.
    is_set, set_is_set = use_draft(job, "evening/tables", bool, chosen.tables < _tables_for(last.line))
    settings = chosen if is_set else replace(chosen, tables=_tables_for(here))

    def change(**changes: object) -> None:
        set_is_set(is_set or "tables" in changes)
        set_chosen(**changes)

    async def arrive(who: Entrant) -> None:
        set_ticked(lambda now: [*(other for other in now if other != who), who])

    async def untick(who: Entrant) -> None:
        set_ticked(lambda now: [other for other in now if other != who])

    async def begin() -> None:
        await store.begin(_tidied(settings), here)
        await store.start(store.log.next_lineups if store.log else {})
        if path:
            job.navigator.back(routes.EVENING)
        job.run(web_page.ask_to_persist())

    on_begin = use_once(job, begin)
    if path[-1:] == ("rules",):  # Shown from here, so that the ticks stay.
        return kit.keyed("rules", HouseRulesScreen(job, ()))
    body = [
        WhoIsHere(job, here, arrive, untick),
        *_setting_cards(settings, change, here),
        HouseRulesCard(job, routes.evening(*path, "rules")),
    ]
    if store.unreadable:
        trouble = _("The last evening can’t be read, and a new one replaces it. Its matches stay in History.")
        body.insert(0, kit.card(kit.text(f"{trouble} {explain(store.unreadable)}", 15)))
    begin_button = kit.main_button(_("Start"), on_begin if here else None)
    return kit.keyed(
        "setup", frame(job.display, [title_bar(job, _("Club night")), kit.scrolling(body), begin_button])
    )


@ft.component
def SettingsScreen(ui: Ui, store: EveningStore, evening: Evening) -> ft.Control:
    settings, change = _use_settings(ui, "evening/settings", evening.settings)

    async def save() -> None:
        if settings != evening.settings:
            await store.add(Configure(_tidied(settings)))
        ui.navigator.back(routes.EVENING)

    cards = _setting_cards(settings, change, evening.line)
    bar = title_bar(ui, _("Tables and turns"), parent=routes.EVENING)
    return frame(ui.display, [bar, kit.scrolling(cards), kit.main_button(_("Save"), use_once(ui, save))])


def people_screen(job: ClubJob, store: EveningStore, evening: Evening) -> ft.Control:
    people = WhoIsHere(
        job,
        evening.line,
        lambda who: store.add(Arrive(who)),
        lambda who: store.add(Leave(who)),
    )
    hint = kit.muted(_("Tick who comes, and untick who leaves."), text_align=kit.CENTRE)
    done = kit.main_button(_("Done"), lambda: job.navigator.back(routes.EVENING))
    return frame(
        job.display,
        [title_bar(job, _("Who’s here"), parent=routes.EVENING), kit.scrolling([people, hint]), done],
    )


def _use_settings(ui: Ui, form: str, first: EveningSettings) -> tuple[EveningSettings, Callable[..., None]]:
    settings, set_settings = use_draft(ui, form, EveningSettings, first, basis=ft.use_memo(lambda: first, []))
    return settings, lambda **changes: set_settings(lambda now: replace(now, **changes))


def _tables_for(here: Sequence[Entrant]) -> int:
    return min(max(sum(map(len, here)) // 4, TABLES[0]), TABLES[-1])


def _tidied(settings: EveningSettings) -> EveningSettings:
    return replace(settings, name=typed_name(settings.name))


def _setting_cards(
    settings: EveningSettings, change: Callable[..., None], here: Sequence[Entrant]
) -> list[ft.Control]:
    cards = [choices(_("Who plays next"), wording.modes(here), settings.mode, lambda mode: change(mode=mode))]
    if settings.mode is Mode.WINNERS_STAY:
        limits = {None: _("No limit")} | {wins: str(wins) for wins in (2, 3, 4)}
        cards.append(
            choices(
                _("Most wins in a row"), limits, settings.streak_limit, lambda wins: change(streak_limit=wins)
            )
        )
    tables = {
        number: str(number) for number in TABLES if number <= max(3, settings.tables, _tables_for(here))
    }
    name = name_field(
        _("Name of the evening (optional)"), settings.name, theme.INK, lambda text: change(name=text)
    )
    return [
        *cards,
        choices(_("Tables"), tables, settings.tables, lambda number: change(tables=number)),
        kit.card(name),
    ]
