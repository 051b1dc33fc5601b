"""Before an evening: who came, and how they take turns. Both can be changed later."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.people import WhoIsHere
from app.club.evening.store import EveningStore
from app.club.evening.waiting import offer_changes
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
from core.club.evening.events import TABLES, Arrive, Configure, Entrant, Mode, Settings
from core.club.evening.state import Evening
from core.match.names import typed_name


@ft.component
def SetupScreen(job: ClubJob, store: EveningStore, last: Settings, path: tuple[str, ...]) -> ft.Control:
    settings, change = _use_settings(job, "evening/new", last)
    nobody: list[Entrant] = []
    ticked, set_ticked = use_draft(job, "evening/ticked", list[Entrant], nobody)
    here = [who for who in ticked if len(who) == 1 + settings.fixed_pairs]

    async def arrive(who: Entrant) -> None:
        set_ticked(lambda now: [*(other for other in now if other != who), who])

    async def untick(who: Entrant) -> None:
        set_ticked(lambda now: [other for other in now if other != who])

    async def begin() -> None:
        await store.begin(_tidied(settings), here)
        if path:
            job.navigator.back(routes.EVENING)
        job.run(web_page.ask_to_persist())

    on_begin = use_once(job, begin)
    if path[-1:] == ("rules",):  # Shown from here, so that the ticks stay.
        return kit.keyed("rules", HouseRulesScreen(job, ()))
    kinds = {False: _("Singles"), True: _("Fixed pairs")}
    body = [
        choices(_("People come as"), kinds, settings.fixed_pairs, lambda pairs: change(fixed_pairs=pairs)),
        WhoIsHere(job, here, settings.fixed_pairs, arrive, untick),
        *_setting_cards(settings, change, sum(map(len, here))),
        HouseRulesCard(job, routes.evening(*path, "rules")),
    ]
    if store.unreadable:
        trouble = _("The last evening can’t be read, and a new one replaces it. Its matches stay in History.")
        body.insert(0, kit.card(kit.text(f"{trouble} {explain(store.unreadable)}", 15)))
    begin_button = kit.main_button(_("Begin the evening"), on_begin if here else None)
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

    cards = _setting_cards(settings, change, sum(map(len, evening.line)))
    bar = title_bar(ui, _("Tables and turns"), parent=routes.EVENING)
    return frame(ui.display, [bar, kit.scrolling(cards), kit.main_button(_("Save"), use_once(ui, save))])


def people_screen(job: ClubJob, store: EveningStore, evening: Evening) -> ft.Control:
    people = WhoIsHere(
        job,
        evening.line,
        evening.settings.fixed_pairs,
        lambda who: store.add(Arrive(who)),
        partial(offer_changes, job, store, evening),
    )
    hint = kit.muted(_("Tap a ticked name to skip a turn or leave."), text_align=kit.CENTRE)
    done = kit.main_button(_("Done"), lambda: job.navigator.back(routes.EVENING))
    return frame(
        job.display,
        [title_bar(job, _("Who’s here"), parent=routes.EVENING), kit.scrolling([people, hint]), done],
    )


def _use_settings(ui: Ui, form: str, first: Settings) -> tuple[Settings, Callable[..., None]]:
    settings, set_settings = use_draft(ui, form, Settings, first, basis=ft.use_memo(lambda: first, []))
    return settings, lambda **changes: set_settings(lambda now: replace(now, **changes))


def _tidied(settings: Settings) -> Settings:
    return replace(settings, name=typed_name(settings.name))


def _setting_cards(settings: Settings, change: Callable[..., None], people: int) -> list[ft.Control]:
    cards = [
        choices(_("Who plays next"), wording.modes(settings), settings.mode, lambda mode: change(mode=mode))
    ]
    if settings.mode is Mode.WINNERS_STAY:
        limits = {None: _("No limit")} | {wins: str(wins) for wins in (2, 3, 4)}
        cards.append(
            choices(
                _("Most wins in a row"), limits, settings.streak_limit, lambda wins: change(streak_limit=wins)
            )
        )
    tables = {number: str(number) for number in TABLES if number <= max(3, settings.tables, people // 4)}
    name = name_field(
        _("Name of the evening (optional)"), settings.name, theme.INK, lambda text: change(name=text)
    )
    return [
        *cards,
        choices(_("Tables"), tables, settings.tables, lambda number: change(tables=number)),
        kit.card(name),
    ]
