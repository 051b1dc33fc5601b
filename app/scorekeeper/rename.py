"""Giving or changing a match's names after it has begun."""

from __future__ import annotations

from dataclasses import replace

import flet as ft

from app import routes
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.job import ScorekeeperJob
from app.texts import _
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import NameForm, remember_table, use_typed_names
from core.match.record import player_at
from core.match.seats import SEATS


@ft.component
def RenameScreen(job: ScorekeeperJob, editor: MatchEditor) -> ft.Control:
    parent = routes.match(editor.record.id)
    typed = use_typed_names(job, parent, [player_at(editor.record.teams, seat) for seat in SEATS])

    async def save() -> None:
        await editor.relabel(replace(editor.record, teams=typed.pairs(job.players.now, editor.record.teams)))
        job.navigator.back(parent)
        await remember_table(job, job.players, typed.tidied(job.players.now))

    form = kit.scrolling([NameForm(job, job.players, typed)])
    return frame(
        job.display,
        [title_bar(job, _("Names"), parent=parent), form, kit.main_button(_("Save"), use_once(job, save))],
    )
