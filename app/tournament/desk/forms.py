"""A team's names, and a result with its score."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament import wording
from app.tournament.base_desk import Desk
from app.tournament.changes import changes_since, stands_by_score, submit, submit_result
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import name_field
from core.match.names import typed_name
from core.match.record import Pair
from core.roster.model import MAX_NAME
from core.tournament.events import EditTeam, SetResult
from core.tournament.views import Entrant


@ft.component
def TeamScreen(ui: Ui, desk: Desk, team: Entrant) -> ft.Control:
    parent, first = routes.desk(desk.id), [team.pair.name, *team.pair.players]
    typed, set_typed = use_draft(ui, f"{parent}/team/{team.id}", list[str], first, basis=first)

    is_one = team.pair.title == team.pair.players[0]

    def put(index: int, text: str) -> None:
        set_typed(lambda now: [*now[:index], text, *now[index + 1 :]])

    async def save() -> None:
        name, one, other = map(typed_name, typed)
        await submit(ui, desk, EditTeam(team.id, Pair((one, other), name), **desk.stamp()))
        ui.navigator.back(parent)

    labels = wording.name_labels(alone=desk.state.come_alone and is_one)
    fields = [
        name_field(label, typed[index], theme.INK, partial(put, index), longest=MAX_NAME)
        for index, label in labels.items()
    ]
    body = kit.scrolling([kit.card(kit.column(fields, 14))])
    return frame(
        ui.display,
        [title_bar(ui, team.name, parent=parent), body, kit.main_button(_("Save"), use_once(ui, save))],
    )


@ft.component
def ScoreScreen(ui: Ui, desk: Desk, match_id: str) -> ft.Control:
    # The form stays with the match as it was opened, so that typed totals never pass to other teams.
    seen, set_seen = ft.use_state(desk.state)
    match = seen.match(match_id)
    parent, first = routes.desk(desk.id), tuple(map(str, match.score or ("", "")))
    basis = (match.teams, match.partners, match.winner, match.score)
    typed, set_typed = use_draft(ui, f"{parent}/score/{match_id}", tuple[str, str], first, basis)
    one, other = (int(text) if text.isascii() and text.isdigit() else None for text in typed)
    score = (one, other) if one is not None and other is not None and one != other else None
    winner = score and match.teams[score[1] > score[0]]

    async def save() -> None:
        if not score or not winner or not await stands_by_score(ui, match, score):
            return
        saved = await submit_result(ui, desk, seen, SetResult(match.id, winner, score, **desk.stamp()))
        now = desk.state
        if saved or not now.has_match(match.id) or now.sides(now.match(match.id)) != seen.sides(match):
            ui.navigator.back(parent)
        elif changes_since(seen, now, match.id):
            set_seen(now)  # The organiser has now seen it, and may save over it.

    def put(side: int, text: str) -> None:
        set_typed(lambda now: (*now[:side], text.strip(), *now[side + 1 :]))

    fields = [
        name_field(
            wording.side_name(seen, match, side),
            typed[side],
            theme.TEAM_INK[side],
            partial(put, side),
            longest=4,
            keyboard_type=ft.KeyboardType.NUMBER,
        )
        for side in (0, 1)
    ]
    on_save = use_once(ui, save)
    label = (
        _("Save: {what}").format(what=_("{team} won").format(team=wording.name_in(seen, match, winner)))
        if winner
        else _("Save")
    )
    body = kit.scrolling(
        [kit.muted(_("Enter each team’s total. The higher one wins.")), kit.card(kit.column(fields, 14))]
    )
    return frame(
        ui.display,
        [
            title_bar(ui, wording.match_title(match), parent=parent),
            body,
            kit.main_button(label, on_save if winner else None, size=17),
        ],
    )
