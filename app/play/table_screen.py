"""Opens a match that is played on this device, and shows its table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.play.local_table import LocalTable
from app.state.app import App
from app.state.matches import Stored
from app.state.navigator import HOME
from app.state.prompts import Choice, Option
from app.table.screen import TableScreen
from app.table.tools import Tool
from app.texts import _
from app.widgets import kit
from app.widgets.hooks import use_task, watch
from app.widgets.match_actions import delete_match
from app.wording.rules import house_rules


@ft.component
def LocalTableScreen(app: App, path: tuple[str, ...]) -> ft.Control:
    match_id = path[0] if path else ""
    not_yet: LocalTable | None = None
    table, set_table = ft.use_state(not_yet)

    def leave() -> None:
        app.navigator.replace(routes.match(match_id))

    async def load() -> None:
        stored = await app.matches.load(match_id, known=table.stored if table else None)
        if table and isinstance(stored, Stored):
            table.follow(stored)
        elif isinstance(stored, Stored) and stored.record.is_played and stored.record.match.winner is None:
            set_table(LocalTable(app.matches, stored, lambda: app.preferences.now))
        elif stored is None:
            app.navigator.replace(HOME)
        else:
            leave()

    async def keep_going() -> None:
        if table is not None:
            await app.retry_or_leave(table.run)

    undo = ft.use_memo(lambda: lambda: table and app.run(table.undo()), [table])
    open_menu = ft.use_memo(lambda: partial(_open_menu, app, table) if table else None, [table])
    use_task(app, keep_going, [table])
    watch(app.other_tabs)
    use_task(app, load, [app.other_tabs.changes])
    over = table is not None and table.is_over
    ft.use_effect(lambda: leave() if over else None, [over])
    if table is None or open_menu is None or over:
        return kit.keyed("none", ft.Container())
    tool = None if table.own_seat is None else Tool(_("Undo"), "U", undo if table.can_undo else None)
    return kit.keyed("table", TableScreen(app, table, open_menu, tool))


async def _open_menu(app: App, table: LocalTable, first: Sequence[Choice]) -> None:
    record = table.stored.record
    options: list[Choice] = [
        *first,
        app.page_choice(_("Score sheet and replays"), routes.match(record.id)),
        app.page_choice(_("Settings"), routes.SETTINGS),
        Option(_("Delete this match"), partial(delete_match, app, lambda: table.stored)),
    ]
    await app.prompts.offer(_("This match"), house_rules(record.rules), options)
