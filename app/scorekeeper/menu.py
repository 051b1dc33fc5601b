"""The less common things to do with a match, behind one button."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.job import ScorekeeperJob
from app.scorekeeper.share import share_match
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import kit
from app.widgets.match_actions import delete_match
from app.wording.rules import house_rules


def menu_button(job: ScorekeeperJob, editor: MatchEditor) -> ft.Control:
    return kit.more_button(lambda: job.run(_open_menu(job, editor)))


async def _open_menu(job: ScorekeeperJob, editor: MatchEditor) -> None:
    record, icons = editor.record, ft.Icons

    def page(label: str, name: str, icon: ft.IconData) -> Choice:
        return job.page_choice(label, routes.match(record.id, name), icon)

    options: list[Choice] = []
    if record.match.winner is None and not record.is_played:
        options.append(Option(_("Penalty"), partial(actions.penalise, job, editor), icon=icons.EXPOSURE))
        options.append(page(_("Carry in a score from paper"), "carry", icons.EDIT_NOTE))
    options.append(page(_("Names and substitutes"), "names", icons.PEOPLE_OUTLINE))
    if not record.is_played:
        share_live = partial(_share_live, job, record.id)
        options.append(Option(_("Share the live score"), share_live, icon=icons.QR_CODE))
    options.append(Option(_("Share"), lambda: share_match(job, editor.record), icon=icons.SHARE))
    delete = partial(delete_match, job, job.matches, lambda: editor.stored)
    options.append(Option(_("Delete this match"), delete, icon=icons.DELETE_OUTLINE, destroys=True))
    await job.prompts.menu(_("This match"), house_rules(record.rules), options)


async def _share_live(job: ScorekeeperJob, match_id: str) -> None:
    from app.scorekeeper.live_score import share_live  # httpx is slow to load.

    await share_live(job, match_id)
