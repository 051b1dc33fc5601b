"""Before a match at a real table. Nothing here is required."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import flet as ft

from app import routes
from app.scorekeeper.job import ScorekeeperJob
from app.texts import _
from app.widgets import kit
from app.widgets.drafts import use_draft_of
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.house_rules import HouseRulesCard, HouseRulesScreen
from app.widgets.match_actions import start_match
from app.widgets.name_form import NameForm, TypedNames, remember_table, use_typed_names
from core.match.rules import PLAYERS


@ft.component
def NewMatchScreen(job: ScorekeeperJob, path: tuple[str, ...]) -> ft.Control:
    typed = use_typed_names(job, routes.NEW_MATCH)
    use_draft_of(job, f"{routes.NEW_MATCH}/players", Annotated[int, PLAYERS], typed, "players")
    settings = job.preferences.now

    async def start() -> None:
        rules = settings.rules.for_players(typed.players)
        await start_match(job, job.matches, rules, typed.pairs(job.players.now))
        await remember_table(job, job.players, typed.tidied(job.players.now))

    on_start = use_once(job, start)
    if path == ("rules",):  # Shown from here, so that the names typed so far stay.
        return kit.keyed("rules", HouseRulesScreen(job, ()))
    body = [
        _HowMany(typed),
        kit.muted(_("Names are optional.")),
        NameForm(job, job.players, typed),
        HouseRulesCard(job, f"{routes.NEW_MATCH}/rules"),
    ]
    parts = [title_bar(job, _("New match")), kit.scrolling(body), kit.main_button(_("Start"), on_start)]
    return kit.keyed("names", frame(job.display, parts))


@ft.component
def _HowMany(typed: TypedNames) -> ft.Control:
    labels = {4: _("Two teams"), 3: _("3 players"), 2: _("2 players")}
    tabs = [
        kit.tab(label, partial(setattr, typed, "players", players), chosen=players == typed.players)
        for players, label in labels.items()
    ]
    return kit.row(tabs, 0)
