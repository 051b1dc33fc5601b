"""Opens a stored match, and shows the page of it that the route names."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.device import web_page
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.forms import form_for
from app.scorekeeper.job import ScorekeeperJob
from app.scorekeeper.scoreboard import ScoreboardScreen
from app.scorekeeper.voice import use_voice
from app.state.match_links import EveningTable, is_tonight
from app.state.matches import Damaged, Stored
from app.state.ui import Ui
from app.texts import _, explain
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_awake_screen, use_evening_under_way, use_loaded, use_task, watch
from app.widgets.match_actions import offer_damaged
from app.widgets.slots import ClubButton, Review, TournamentButton, TournamentStrip
from app.wording.names import Names


@ft.component
def MatchScreen(
    job: ScorekeeperJob,
    path: tuple[str, ...],
    review: Review,
    strip: TournamentStrip,
    onward: TournamentButton,
    club_onward: ClubButton,
) -> ft.Control:
    watch(job.matches, job.entries)
    match_id, *page = path or ("",)
    loading: MatchEditor | Damaged | str = "loading"
    found, set_found = ft.use_state(loading)

    entry = use_loaded(job, lambda: job.entries.get(match_id), [job.entries.revision])
    evening = use_evening_under_way(job)
    table = use_loaded(job, lambda: job.collection(EveningTable).get(match_id))

    async def load() -> None:
        try:
            stored = await job.matches.load(
                match_id, found.stored if isinstance(found, MatchEditor) else None
            )
        except BaseException:
            web_page.app_ready()  # The loading screen would hide why.
            raise
        if not isinstance(stored, Stored):
            set_found(stored or "missing")
        elif isinstance(found, MatchEditor):
            found.follow(stored)
        else:
            set_found(MatchEditor(job.matches, stored))

    def set_time_cap() -> None:
        if isinstance(found, MatchEditor):
            found.deadline = entry.deadline if entry else None

    ft.use_effect(lambda: None if found == loading else web_page.app_ready(), [found == loading])
    use_voice(job)
    use_task(job, load, [job.matches.revision])
    ft.use_effect(set_time_cap, [id(found), entry and entry.deadline])
    use_awake_screen(job, isinstance(found, MatchEditor) and found.record.match.winner is None)
    if isinstance(found, MatchEditor):
        strips = [strip(found.record, entry, found.add)] if entry and not page else []
        button = onward(found.record, entry) if entry else None
        if evening and match_id in evening.matches:
            button = club_onward(found.record)
        elif table and is_tonight(found.record.started):
            button = kit.main_button(
                _("Next match"), partial(job.navigator.replace, table.route), expand=True
            )
        body = _page(job, found, page, review, button)
        return kit.keyed("found", kit.column([kit.column(strips), body], 0))
    return kit.keyed("none", frame(job.display, [title_bar(job, _("Match")), *_trouble(job, found)]))


def _page(
    job: ScorekeeperJob, editor: MatchEditor, page: list[str], review: Review, onward: ft.Control | None
) -> ft.Control:
    """A phone reopens on the scoreboard, so the other pages are imported when they are wanted."""
    record = editor.record
    name, row = [*page, "", ""][:2]
    rows = {str(index): index for index in range(len(record.events))} if row else {}
    editable = not record.is_played and (row in rows if row else record.match.winner is None)
    if name == "review" and (number := routes.played_game(record, row)):
        return kit.keyed(f"{name}/{row}", review(record, number, routes.match(record.id)))
    if name == "names":
        from app.scorekeeper.rename import RenameScreen

        return kit.keyed(name, RenameScreen(job, editor))
    if name == "draw" and editable:
        from app.scorekeeper.draw import DrawScreen

        return kit.keyed(name, DrawScreen(job, editor, rows.get(row)))
    if name == "substitute" and editable:
        from app.scorekeeper.substitute import SubstituteScreen

        return kit.keyed(f"{name}/{row}", SubstituteScreen(job, editor, rows.get(row)))
    if editable and (form := form_for(name, record.match, Names.of(record).at(rows.get(row)))):
        from app.scorekeeper.entry.screen import EntryScreen

        return kit.keyed(f"{name}/{row}", EntryScreen(job, editor, form, name, rows.get(row)))
    if record.match.winner is None and not record.is_played:
        return kit.keyed("scoreboard", ScoreboardScreen(job, editor))
    from app.scorekeeper.result import ResultScreen

    return kit.keyed("result", ResultScreen(job, editor, onward))


def _trouble(ui: Ui, found: Damaged | str) -> list[ft.Control]:
    if isinstance(found, Damaged):
        copy = kit.button(_("Save it as a file"), lambda: ui.run(offer_damaged(ui, found)))
        return [kit.heading(_("This match can’t be read")), kit.text(explain(found.why)), copy]
    return [kit.text(_("This match isn’t on this device."))] if found == "missing" else []
