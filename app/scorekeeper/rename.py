"""Giving or changing a match's names after it has begun."""

from __future__ import annotations

from dataclasses import replace

import flet as ft

from app import routes
from app.scorekeeper.editor import MatchEditor
from app.state.app import App
from app.texts import _
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import NameForm, TypedNames, remember_table
from core.match.record import player_at
from core.match.seats import SEATS


@ft.component
def RenameScreen(app: App, editor: MatchEditor) -> ft.Control:
    typed = ft.use_memo(lambda: TypedNames([player_at(editor.record.teams, seat) for seat in SEATS]), [])
    parent = routes.match(editor.record.id)

    async def save() -> None:
        await editor.relabel(replace(editor.record, teams=typed.pairs(app.players.now, editor.record.teams)))
        app.navigator.back(parent)
        await remember_table(app, typed.tidied(app.players.now))

    form = kit.scrolling([NameForm(app, typed)])
    return frame(
        app.display,
        [title_bar(app, _("Names"), parent=parent), form, kit.main_button(_("Save"), use_once(app, save))],
    )
