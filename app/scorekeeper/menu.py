"""The less common things to do with a match, behind one button."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.share import share_match
from app.state.app import App
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import kit
from app.widgets.match_actions import delete_match
from app.wording.rules import house_rules


def menu_button(app: App, editor: MatchEditor) -> ft.Control:
    return kit.more_button(lambda: app.run(_open_menu(app, editor)))


async def _open_menu(app: App, editor: MatchEditor) -> None:
    record = editor.record
    options: list[Choice] = []
    if record.match.winner is None and not record.is_played:
        options.append(Option(_("Penalty"), partial(actions.penalise, app, editor)))
        options.append(app.page_choice(_("Carry in a score from paper"), routes.match(record.id, "carry")))
    options.append(app.page_choice(_("Change the names"), routes.match(record.id, "names")))
    if not record.is_played:
        options.append(Option(_("Share the live score"), partial(_share_live, app, record.id)))
    options.append(Option(_("Share or export"), lambda: share_match(app, editor.record)))
    options.append(Option(_("Delete this match"), partial(delete_match, app, lambda: editor.stored)))
    await app.prompts.offer(_("This match"), house_rules(record.rules), options)


async def _share_live(app: App, match_id: str) -> None:
    from app.scorekeeper.live_score import share_live  # httpx is slow to load.

    await share_live(app, match_id)
