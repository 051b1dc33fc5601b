"""Opens a match that is played on this device, and shows its table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.play.job import PlayJob
from app.play.local_table import LocalTable
from app.state.matches import Stored
from app.state.navigator import HOME
from app.state.prompts import Choice, Option
from app.table.hand.tools import Tool
from app.table.screen import TableScreen
from app.texts import _
from app.widgets import kit
from app.widgets.hooks import use_task, watch
from app.widgets.match_actions import delete_match
from app.wording.rules import house_rules


@ft.component
def LocalTableScreen(job: PlayJob, path: tuple[str, ...]) -> ft.Control:
    match_id = path[0] if path else ""
    not_yet: LocalTable | None = None
    table, set_table = ft.use_state(not_yet)

    def leave() -> None:
        job.navigator.replace(routes.match(match_id))

    async def load() -> None:
        stored = await job.matches.load(match_id, known=table.stored if table else None)
        if table and isinstance(stored, Stored):
            table.follow(stored)
        elif isinstance(stored, Stored) and stored.record.is_played and stored.record.match.winner is None:
            set_table(LocalTable(job.matches, stored, lambda: job.preferences.now))
        elif stored is None:
            job.navigator.replace(HOME)
        else:
            leave()

    async def keep_going() -> None:
        if table is not None:
            await job.retry_or_leave(table.run)

    undo = ft.use_memo(lambda: lambda: table and job.run(table.undo()), [table])
    open_menu = ft.use_memo(lambda: partial(_open_menu, job, table) if table else None, [table])
    use_task(job, keep_going, [table])
    watch(job.other_tabs)
    use_task(job, load, [job.other_tabs.changes])
    over = table is not None and table.is_over
    ft.use_effect(lambda: leave() if over else None, [over])
    if table is None or open_menu is None or over:
        return kit.keyed("none", ft.Container())
    tool = (
        None
        if table.own_seat is None
        else Tool(_("Undo"), "U", undo if table.can_undo else None, ft.Icons.UNDO)
    )
    return kit.keyed("table", TableScreen(job, table, open_menu, tool))


async def _open_menu(job: PlayJob, table: LocalTable, first: Sequence[Choice]) -> None:
    record = table.stored.record
    options: list[Choice] = [
        *first,
        job.page_choice(_("Score sheet and replays"), routes.match(record.id), ft.Icons.LIST_ALT),
        job.page_choice(_("Settings"), routes.SETTINGS, ft.Icons.SETTINGS_OUTLINED),
        Option(
            _("Delete this match"),
            partial(delete_match, job, job.matches, lambda: table.stored),
            icon=ft.Icons.DELETE_OUTLINE,
            destroys=True,
        ),
    ]
    await job.prompts.menu(_("This match"), house_rules(record.rules), options)
