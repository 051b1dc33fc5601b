"""Opens a stored match, and shows the page of it that the route names."""

from __future__ import annotations

from typing import Any

import flet as ft

from app import routes
from app.scorekeeper.draw import DrawScreen
from app.scorekeeper.editor import Keeper
from app.scorekeeper.entry import EntryScreen
from app.scorekeeper.forms import form_for
from app.scorekeeper.rename import RenameScreen
from app.scorekeeper.result import ResultScreen
from app.scorekeeper.scoreboard import ScoreboardScreen
from app.state.app import App
from app.state.matches import Damaged, Stored
from app.texts import _, explain
from app.widgets import kit, sharing
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_awake_screen, use_task, watch
from app.wording import Names


@ft.component
def MatchScreen(app: App, path: tuple[str, ...]) -> ft.Control:
    watch(app.library, app.entries)
    match_id, *page = path or ("",)
    loading: Keeper | Damaged | str = "loading"
    found, set_found = ft.use_state(loading)

    no_entry: dict[str, Any] = {}
    entry, set_entry = ft.use_state(no_entry)

    async def load_entry() -> None:
        set_entry(await app.entries.get(match_id))

    async def load() -> None:
        stored = await app.library.load(match_id, known=found.stored if isinstance(found, Keeper) else None)
        if not isinstance(stored, Stored):
            set_found(stored or "missing")
        elif isinstance(found, Keeper):
            found.follow(stored)
        else:
            set_found(Keeper(app.library, stored))

    use_task(app, load, [app.library.revision])
    use_task(app, load_entry, [app.entries.revision])
    use_awake_screen(app, isinstance(found, Keeper) and found.record.match.winner is None)
    if isinstance(found, Keeper):
        strips = []
        if entry and not page:
            from app.tournament.card import TournamentStrip  # Most matches are no tournament's.

            strips.append(TournamentStrip(app, found, entry))
        return kit.keyed("found", kit.column([kit.column(strips), _page(app, found, page)], 0))
    return kit.keyed("none", frame(app.display, [title_bar(app, _("Match")), *_trouble(app, found)]))


def _page(app: App, keeper: Keeper, page: list[str]) -> ft.Control:
    record = keeper.record
    name, row = [*page, "", ""][:2]
    rows = {str(index): index for index in range(len(record.events))} if row else {}
    editable = not record.is_played and (row in rows if row else record.match.winner is None)
    if name == "review" and (number := routes.played_game(record, row)):
        from app.review.screen import ReviewScreen  # The scorekeeper opens sooner without it.

        return kit.keyed(f"{name}/{row}", ReviewScreen(app, record, number, routes.match(record.id)))
    if name == "names":
        return kit.keyed(name, RenameScreen(app, keeper))
    if name == "draw" and editable:
        return kit.keyed(name, DrawScreen(app, keeper, rows.get(row)))
    if editable and (form := form_for(name, record.match, Names(record.teams))):
        return kit.keyed(f"{name}/{row}", EntryScreen(app, keeper, form, name, rows.get(row)))
    if record.match.winner is None and not record.is_played:
        return kit.keyed("scoreboard", ScoreboardScreen(app, keeper))
    return kit.keyed("result", ResultScreen(app, keeper))


def _trouble(app: App, found: Damaged | str) -> list[ft.Control]:
    if isinstance(found, Damaged):
        copy = kit.button(_("Save a copy"), lambda: app.run(sharing.offer_damaged(app, found)))
        return [kit.heading(_("This match can’t be read")), kit.text(explain(found.why)), copy]
    return [kit.text(_("This match isn’t on this device."))] if found == "missing" else []
