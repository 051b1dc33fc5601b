"""Before a match at a real table. Nothing here is required."""

from __future__ import annotations

import flet as ft

from app import routes
from app.scorekeeper.job import ScorekeeperJob
from app.texts import _
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.house_rules import HouseRulesCard, HouseRulesScreen
from app.widgets.match_actions import start_match
from app.widgets.name_form import NameForm, remember_table, use_typed_names


@ft.component
def NewMatchScreen(job: ScorekeeperJob, path: tuple[str, ...]) -> ft.Control:
    typed = use_typed_names(job, routes.NEW_MATCH)
    settings = job.preferences.now

    async def start() -> None:
        await start_match(job, job.matches, settings.rules, typed.pairs(job.players.now))
        await remember_table(job, job.players, typed.tidied(job.players.now))

    on_start = use_once(job, start)
    if path == ("rules",):  # Shown from here, so that the names typed so far stay.
        return kit.keyed("rules", HouseRulesScreen(job, ()))
    body = [
        kit.muted(_("Names are optional.")),
        NameForm(job, job.players, typed),
        HouseRulesCard(job, f"{routes.NEW_MATCH}/rules"),
    ]
    parts = [title_bar(job, _("New match")), kit.scrolling(body), kit.main_button(_("Start"), on_start)]
    return kit.keyed("names", frame(job.display, parts))
