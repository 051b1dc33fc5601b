"""An evening: who plays, who is next, and tonight's tally."""

from __future__ import annotations

import time
from functools import partial

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.final_score import FinalScoreScreen
from app.club.evening.results import ResultsScreen, ladder_button, tally_card
from app.club.evening.running import keep_running, last_look
from app.club.evening.scoring import Hall, open_table
from app.club.evening.setup import SettingsScreen, SetupScreen, people_screen
from app.club.evening.store import EveningStore, use_evening
from app.club.evening.table_list import elsewhere_screen
from app.club.evening.tables import empty_table, table_card
from app.club.evening.waiting import offer_changes, waiting_list
from app.club.hooks import use_club
from app.club.job import ClubJob
from app.state.match_links import is_tonight
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_awake_screen, use_once, use_task, watch
from app.widgets.invitations import show_link
from app.wording.times import when
from core.club.evening.events import Lineup, StartMatch
from core.club.evening.lineups import should_wait
from core.club.evening.log import Log
from core.club.evening.state import TableMatch
from core.documents.evenings import tonights
from core.match.seats import PerTeam, per_team


@ft.component
def EveningScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    store, copy = use_evening(job), use_club(job)
    use_task(job, lambda: keep_running(job))
    page, match_id, *_rest = *path, "", ""
    club = job.club.club
    shared = ft.use_memo(lambda: club and tonights(club.documents, time.time()), [club])
    if (log := store.log) is None or not job.club.is_open:
        return kit.keyed("loading", frame(job.display, [title_bar(job, _("Club night"))]))
    evening = log.evening
    is_over = not log.events or evening.finished or not is_tonight(log.started)
    if copy and shared and is_over and not page and shared.started > log.started:
        return elsewhere_screen(job, store, copy.membership, shared)
    if not log.events or (page == "new" and is_over):
        return kit.keyed("new", SetupScreen(job, store, evening, path))
    if evening.finished or page == "results":
        return kit.keyed("results", ResultsScreen(job, log, _undo_button(job, store, log)))
    if page == "here":
        return kit.keyed(page, people_screen(job, store, evening))
    if page == "settings":
        return kit.keyed(page, SettingsScreen(job, store, evening))
    match, stored = evening.match(match_id), store.record(match_id)
    if page == "score" and match and match.in_play and stored:
        return kit.keyed(match_id, FinalScoreScreen(job, store, match, stored))
    return kit.keyed("tables", _Tables(job, store, log))


@ft.component
def _Tables(ui: ClubJob, store: EveningStore, log: Log) -> ft.Control:
    display, evening, lineups = ui.display, log.evening, log.next_lineups
    watch(seen := last_look(ui))
    use_awake_screen(ui, seen.view is not None)  # Asleep, it would call nobody.
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) + MARGIN) / panes - MARGIN

    async def start() -> None:
        started = await store.start(lineups)
        if evening.settings.tables == 1:
            ui.navigator.open(routes.match(started[0]))

    on_start = use_once(ui, start)
    cards = {table: _next_card(ui, store, log, table, lineup, width) for table, lineup in lineups.items()}
    cards |= {table: _playing_card(ui, store, log, match, width) for table, match in evening.in_play.items()}
    tables = [cards[table] for table in sorted(cards)] or [
        empty_table(_("A match needs four people who are ready."))
    ]
    if not is_tonight(log.started):
        old = _("This evening began on {date}. Tap to begin a new one.").format(date=when(log.started))
        tables.insert(0, kit.link_card(kit.text(old), old, partial(ui.navigator.open, routes.evening("new"))))
    lists = [*waiting_list(ui, store, log), *tally_card(evening)]
    here = kit.button(_("Who’s here"), partial(ui.navigator.open, routes.evening("here")), expand=True)
    tv = kit.button(_("TV and tables"), lambda: ui.run(_show_tv(ui, log)), expand=True)
    others = kit.row([here, tv if ui.club.copy and ui.club.copy.membership.code else ladder_button(ui)], 8)
    label = ngettext("Start the match", "Start {n} matches", len(lineups))
    main = [kit.main_button(label, on_start)] if lineups else []

    mode = (
        [kit.muted(wording.modes(evening.line)[evening.settings.mode], 13)]
        if display.width >= theme.scaled(380)
        else []
    )
    more = kit.more_button(lambda: ui.run(_open_menu(ui, store, log)))
    bar = title_bar(ui, wording.evening_name(evening.settings), *mode, _undo_button(ui, store, log), more)
    if display.wide:
        return frame(
            display, [bar, two_panes([kit.scrolling(tables), *main], [kit.scrolling(lists), others])], panes=2
        )
    return frame(display, [bar, kit.scrolling([*tables, *lists]), others, *main])


def _heading(log: Log, table: int, state: str) -> str:
    is_only = log.evening.settings.tables == table == 1
    return state if is_only else " · ".join([_("Table {n}").format(n=table), state])


def _next_card(ui: Ui, store: EveningStore, log: Log, table: int, lineup: Lineup, width: float) -> ft.Control:
    evening, below = log.evening, []
    if should_wait(evening, lineup):
        hint = _("These four have met. To mix more, wait for another table to finish.")
        below.append(kit.text(hint, 14, theme.IVORY, text_align=kit.CENTRE))
    notes = per_team(lambda team: wording.why_they_play(evening, table, lineup[team]))
    return table_card(
        _heading(log, table, _("Next match")), lineup, notes, width, _on_player(ui, store, log), below
    )


def _playing_card(ui: ClubJob, store: EveningStore, log: Log, match: TableMatch, width: float) -> ft.Control:
    stored, live = store.record(match.id), _live_totals(ui).get(match.id)
    totals = live or (stored.record.match.totals if stored else (0, 0))

    async def keep_score() -> None:
        if live and ui.club.copy:
            await open_table(ui, Hall.of(ui.club.copy.membership, log), match.id)
        else:
            ui.navigator.open(routes.match(match.id))

    def button(label: str, on_tap: kit.Tap, fill: str) -> ft.Control:
        return kit.button(label, on_tap, fill=fill, name=_heading(log, match.table, label), expand=True)

    is_main = log.evening.settings.tables == 1 and not log.next_lineups
    buttons = [
        button(_("Final score"), partial(ui.navigator.open, routes.evening("score", match.id)), theme.KEY),
        button(
            _("Keep score"),
            lambda: ui.run_alone("table", keep_score),
            theme.ACCENT_FILL if is_main else theme.KEY,
        ),
    ]
    notes = per_team(lambda team: str(totals[team]) if live or any(totals) else "")
    return table_card(
        _heading(log, match.table, _("Now playing")),
        match.teams,
        notes,
        width,
        _on_player(ui, store, log),
        [kit.row(buttons, 8)],
    )


def _live_totals(job: ClubJob) -> dict[str, PerTeam[int]]:
    """By match, of those whose score some phone keeps."""
    view = last_look(job).view
    return {table.match: table.totals for table in view.tables if table.totals} if view else {}


async def _show_tv(job: ClubJob, log: Log) -> None:
    if (copy := job.club.copy) is None:
        return
    hall = Hall.of(copy.membership, log)
    if (view := last_look(job).view) is None:
        text = _("Enter the results on this phone. The TV and the tables join in when the Wi-Fi is back.")
        await job.tell(_("The club is out of reach"), text)
        return
    title, text = _("Scan to score your table"), _("Any phone can, also a guest’s.")
    scan = partial(
        show_link, job, title, text, hall.server, f"#/score/{hall.code}/{hall.evening}/{view.token}"
    )
    text = _("Open this on the TV, or on a laptop at the TV. It works until the evening ends.")
    page = f"t/{hall.code}/tv/{hall.evening}/{view.token}"
    await show_link(
        job, _("TV and tables"), text, hall.server, page, Option(_("Show the tables’ code here"), scan)
    )


def _on_player(ui: Ui, store: EveningStore, log: Log) -> kit.Typed:
    def offer(name: str) -> None:
        if who := next((who for who in log.evening.line if name in who), None):
            ui.run(offer_changes(ui, store, log.evening, who))

    return offer


def _undo_button(ui: Ui, store: EveningStore, log: Log) -> ft.Control:
    async def undo() -> None:
        if (step := log.last_step) is None:
            return
        text = wording.step(step)
        if isinstance(step, StartMatch) and (stored := store.record(step.match)) and stored.record.events:
            text += "\n\n" + _("Its score so far stays in History.")
        if await ui.prompts.ask(_("Undo the last step?"), [Option(_("Undo it"), True)], text=text):
            await store.undo(step)

    return kit.icon_button(ft.Icons.UNDO, _("Undo"), (lambda: ui.run(undo())) if log.last_step else None)


async def _open_menu(ui: ClubJob, store: EveningStore, log: Log) -> None:
    evening = log.evening
    calling_off: list[Choice] = [
        Option(_heading(log, table, wording.versus(match.teams)), partial(store.call_off, match.id))
        for table, match in sorted(evening.in_play.items())
    ]

    async def call_off() -> None:
        await ui.prompts.offer(_("Call off a match"), "", calling_off)

    async def finish() -> None:
        """With the server in reach, it is known which of those called have no score anywhere."""
        view = last_look(ui).view
        blank = [table.match for table in view.tables if table.totals is None] if view else []
        blank = [one for one in blank if (stored := store.record(one)) and not stored.record.events]
        await store.finish(blank)

    choices: list[Choice] = [
        ui.page_choice(_("Results so far"), routes.evening("results"), ft.Icons.LEADERBOARD),
        ui.page_choice(_("Tables and turns"), routes.evening("settings"), ft.Icons.TUNE),
        ui.page_choice(_("House rules"), routes.HOUSE_RULES, ft.Icons.RULE),
        *([Option(_("Call off a match"), call_off, icon=ft.Icons.BLOCK)] if calling_off else []),
        Option(_("End the evening"), finish, icon=ft.Icons.FLAG, destroys=True),
    ]
    about = " · ".join([wording.modes(evening.line)[evening.settings.mode], when(log.started)])
    await ui.prompts.menu(wording.evening_name(evening.settings), about, choices)
