"""A match's result by its two totals, for a table that kept score on paper."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.store import EveningStore
from app.state.matches import Stored
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import name_field
from core.club.evening.state import TableMatch, title
from core.match.seats import TEAMS, Team


@ft.component
def FinalScoreScreen(ui: Ui, store: EveningStore, match: TableMatch, stored: Stored) -> ft.Control:
    typed, set_typed = use_draft(ui, f"evening/score/{match.id}", tuple[str, str], ("", ""), stored.text)
    one, other = (int(text) if text.isascii() and text.isdigit() else None for text in typed)
    totals = (one, other) if one is not None and other is not None and one != other else None
    target = stored.record.rules.target

    async def save() -> None:
        if totals is None:
            return
        if max(totals) < target and not await ui.prompts.ask(
            _("Nobody reached {target}").format(target=target),
            [Option(_("It ended early"), True)],
            text=wording.score(match.teams, totals),
        ):
            return
        await store.enter_score(stored, totals)
        ui.navigator.back(routes.EVENING)

    def put(team: Team, text: str) -> None:
        set_typed(lambda now: (text.strip(), now[1]) if team is Team.A else (now[0], text.strip()))

    fields = [
        name_field(
            title(match.teams[team]),
            typed[team],
            theme.TEAM_INK[team],
            partial(put, team),
            longest=3,
            keyboard_type=ft.KeyboardType.NUMBER,
        )
        for team in TEAMS
    ]
    on_save, label = use_once(ui, save), _("Save")
    if totals:
        winners = title(match.teams[totals[1] > totals[0]])
        label = _("Save: {what}").format(what=_("{team} won").format(team=winners))
    body = [kit.muted(_("Enter each team’s total. The higher one wins.")), kit.card(kit.column(fields, 14))]
    bar = title_bar(ui, _("Final score"), parent=routes.EVENING)
    save_button = kit.main_button(label, on_save if totals else None, size=17)
    return frame(ui.display, [bar, kit.scrolling(body), save_button])
