"""The less common things to do with a match, behind one button."""

from __future__ import annotations

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.share import share_match
from app.state.app import App
from app.state.prompts import Option
from app.texts import _
from app.widgets import kit
from app.widgets.match_actions import delete_match
from app.wording import house_rules


def menu_button(app: App, editor: MatchEditor) -> ft.Control:
    return kit.icon_button(ft.Icons.MORE_VERT, _("More"), lambda: app.run(_open_menu(app, editor)))


async def _open_menu(app: App, editor: MatchEditor) -> None:
    record = editor.record
    options = [
        Option(_("Change the names"), "names"),
        Option(_("Share or export"), "share"),
        Option(_("Delete this match"), "delete"),
    ]
    if record.match.winner is None and not record.is_played:
        options[:0] = [Option(_("Penalty"), "penalty"), Option(_("Carry in a score from paper"), "carry")]
    if not record.is_played:
        options.insert(-2, Option(_("Share the live score"), "live"))
    match await app.prompts.ask(_("This match"), options, text=house_rules(record.rules)):
        case "penalty":
            await actions.penalise(app, editor)
        case "live":
            from app.scorekeeper.live_score import share_live  # httpx is slow to load.

            await share_live(app, record.id)
        case "share":
            await share_match(app, editor.record)
        case "delete":
            await delete_match(app, lambda: editor.stored)
        case str(page):
            app.navigator.open(routes.match(record.id, page))
