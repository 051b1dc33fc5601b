"""An evening: who plays, who is next, and tonight's tally."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.final_score import FinalScoreScreen
from app.club.evening.results import ResultsScreen, ladder_button, tally_card
from app.club.evening.setup import SettingsScreen, SetupScreen, people_screen
from app.club.evening.store import EveningStore, use_evening
from app.club.evening.tables import empty_table, table_card
from app.club.evening.waiting import offer_changes, waiting_list
from app.club.job import ClubJob
from app.state.match_links import is_tonight
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_once
from app.wording.times import when
from core.club.evening.events import Finish, Lineup, Mode, StartMatch
from core.club.evening.lineups import repeats_partners
from core.club.evening.log import Log
from core.club.evening.state import TableMatch
from core.match.seats import per_team


@ft.component
def EveningScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    store = use_evening(job)
    page, match_id, *_rest = *path, "", ""
    if (log := store.log) is None:
        return kit.keyed("loading", frame(job.display, [title_bar(job, _("Club night"))]))
    evening = log.evening
    if not log.events or (page == "new" and (evening.finished or not is_tonight(log.started))):
        return kit.keyed("new", SetupScreen(job, store, evening.settings, path))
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
def _Tables(ui: Ui, store: EveningStore, log: Log) -> ft.Control:
    display, evening, lineups = ui.display, log.evening, log.next_lineups
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) + MARGIN) / panes - MARGIN

    async def start() -> None:
        started = [await store.start(table, lineup) for table, lineup in lineups.items()]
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
    others = kit.row([here, ladder_button(ui)], 8)
    label = ngettext("Start the match", "Start {n} matches", len(lineups))
    main = [kit.main_button(label, on_start)] if lineups else []

    mode = (
        [kit.muted(wording.modes(evening.settings)[evening.settings.mode], 13)]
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
    rotates_partners = evening.settings.mode is Mode.ROTATE and not evening.settings.fixed_pairs
    if rotates_partners and evening.in_play and repeats_partners(evening, lineup):
        hint = _("Partners repeat here. To mix more, wait for another table to finish.")
        below.append(kit.text(hint, 14, theme.IVORY, text_align=kit.CENTRE))
    notes = per_team(lambda team: wording.why_they_play(evening, table, lineup[team]))
    return table_card(
        _heading(log, table, _("Next match")), lineup, notes, width, _on_player(ui, store, log), below
    )


def _playing_card(ui: Ui, store: EveningStore, log: Log, match: TableMatch, width: float) -> ft.Control:
    stored = store.record(match.id)
    totals = stored.record.match.totals if stored else (0, 0)

    def button(label: str, route: str, fill: str) -> ft.Control:
        name = _heading(log, match.table, label)
        return kit.button(label, partial(ui.navigator.open, route), fill=fill, name=name, expand=True)

    buttons = [
        button(_("Final score"), routes.evening("score", match.id), theme.KEY),
        button(_("Keep score"), routes.match(match.id), theme.KEY if log.next_lineups else theme.ACCENT_FILL),
    ]
    notes = per_team(lambda team: str(totals[team]) if any(totals) else "")
    return table_card(
        _heading(log, match.table, _("Now playing")),
        match.teams,
        notes,
        width,
        _on_player(ui, store, log),
        [kit.row(buttons, 8)],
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


async def _open_menu(ui: Ui, store: EveningStore, log: Log) -> None:
    evening = log.evening
    choices: list[Choice] = [
        ui.page_choice(_("Results so far"), routes.evening("results")),
        ui.page_choice(_("Tables and turns"), routes.evening("settings")),
        ui.page_choice(_("House rules"), routes.HOUSE_RULES),
        *(
            Option(_heading(log, table, _("Call off the match")), partial(store.call_off, match.id))
            for table, match in sorted(evening.in_play.items())
        ),
        Option(_("End the evening"), partial(store.add, Finish())),
    ]
    about = " · ".join([wording.modes(evening.settings)[evening.settings.mode], when(log.started)])
    await ui.prompts.offer(wording.evening_name(evening.settings), about, choices)
