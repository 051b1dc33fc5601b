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


@ft.component
def RenameScreen(job: ScorekeeperJob, editor: MatchEditor) -> ft.Control:
    parent = routes.match(editor.record.id)
    record = editor.record
    typed = use_typed_names(job, parent, [player_at(record.teams, seat) for seat in record.rules.seats])

    async def save() -> None:
        await editor.relabel(replace(editor.record, teams=typed.pairs(job.players.now, editor.record.teams)))
        job.navigator.back(parent)
        await remember_table(job, job.players, typed.tidied(job.players.now))

    parts = [NameForm(job, job.players, typed)]
    if record.substitutes:
        parts.insert(0, kit.muted(_("These players began the match. To correct a substitute, tap that row.")))
    if record.match.winner is None and not record.is_played:
        label, route = _("A substitute takes a seat"), routes.match(record.id, "substitute")
        parts.insert(
            0, kit.link_card(kit.text(label, weight=kit.MEDIUM), label, lambda: job.navigator.replace(route))
        )
    form = kit.scrolling(parts)
    return frame(
        job.display,
        [title_bar(job, _("Names"), parent=parent), form, kit.main_button(_("Save"), use_once(job, save))],
    )
