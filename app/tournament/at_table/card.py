"""Where a table's card leads: its match in the scorekeeper, and the strip that ties it to the tournament."""

from __future__ import annotations

import asyncio
import time

import flet as ft

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, pauses
from app.device import web_page
from app.state.match_links import TournamentEntry
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.tournament.at_table import match_updates, reports
from app.tournament.at_table.next_step import Action, next_step
from app.tournament.clock import sleep_until
from app.tournament.job import TournamentJob
from app.tournament.wording import clock
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_task, watch
from app.widgets.server_card import code_and_address
from app.widgets.slots import AddEvent
from app.widgets.strip import strip
from app.wording.names import Names, score_line
from core.match.events import End
from core.match.record import Record
from core.match.state import end_at_time_cap
from core.table.public import tidy_code


@ft.component
def CardScreen(job: TournamentJob, path: tuple[str, ...]) -> ft.Control:
    words, set_words = ft.use_state(_("Connecting…"))

    async def find_match() -> None:
        part, token = [*path, "", ""][:2]
        code, address = code_and_address(job, part)
        for pause in pauses():
            try:
                if match_id := await reports.open_cards_match(job, Server(address), tidy_code(code), token):
                    job.run(web_page.ask_to_persist())
                    return job.navigator.replace(routes.match(match_id))
                set_words(_("No match is at this table now. It opens here when one is called."))
            except UnreachableError as trouble:
                set_words(trouble.while_retrying() or _("The server is out of reach. Reconnecting…"))
            except RefusedError as refusal:
                return set_words(
                    _("This card no longer works. Ask at the desk.")
                    if refusal.is_final
                    else refusal.explain()
                )
            await asyncio.sleep(pause)
        return None

    use_task(job, find_match)
    return frame(job.display, [title_bar(job, _("Tournament")), kit.text(words)])


@ft.component
def TournamentStrip(
    job: TournamentJob, record: Record, entry: TournamentEntry, add_event: AddEvent
) -> ft.Control:
    deadline = entry.deadline
    time_is_up, set_time_is_up = ft.use_state(False)

    async def wait_for_the_cap() -> None:
        set_time_is_up(deadline is not None and deadline <= time.time())
        if deadline is not None:
            await sleep_until(deadline)
            set_time_is_up(True)

    use_task(job, wait_for_the_cap, [deadline])
    use_task(job, lambda: match_updates.keep_time(job, record.id, deadline), [deadline])
    use_task(job, lambda: match_updates.keep_asking(job, record.id), [entry.status])
    final = [_("Final") if entry.final == 1 else _("Second final")] if entry.final else []
    watch(job.outbox)
    trouble = job.outbox.troubles.get(entry.server, "")
    if (step := next_step(record, entry, time_is_up=time_is_up, trouble=trouble)) is None:
        notes = [*final, _("Table {code}").format(code=entry.table), _("Match {n}").format(n=entry.number)]
        notes += [_("time cap {time}").format(time=clock(deadline))] if deadline else []
        return kit.muted(" · ".join(notes), 13, text_align=kit.CENTRE)
    words = " · ".join([*final, step.words])
    if step.action == "end" and (ending := end_at_time_cap(record.match)):
        return strip(words, _("End now"), lambda: job.run(_end_now(job, add_event, ending)))
    # A finished match has the action as its main button.
    if step.action is None or record.match.winner is not None:
        return strip(words)
    return strip(words, *_button(job, record, entry, step.action))


@ft.component
def TournamentButton(job: TournamentJob, record: Record, entry: TournamentEntry) -> ft.Control:
    step = next_step(record, entry, time_is_up=False)
    if step is None or step.action is None:
        return kit.main_button(_("Waiting…"), None, expand=True)
    label, on_tap, url = _button(job, record, entry, step.action)
    return kit.main_button(label, on_tap, url=url, expand=True)


def _button(
    job: TournamentJob, record: Record, entry: TournamentEntry, action: Action
) -> tuple[str, kit.Tap, str | None]:
    """Its label, what a tap does, and the page that it opens."""
    board = f"{Server.of(entry).address}t/{entry.tournament}"
    if action == "report":
        return _("Report it"), lambda: job.run(_confirm(job, record, entry)), None
    if action == "board":
        return _("Standings"), lambda: None, board
    if action == "find_team":
        return _("Find my name") if entry.partners else _("Find my team"), lambda: None, f"{board}/teams"
    label = _("Second final") if action == "second_final" else _("Score here")
    return label, lambda: job.run_alone("card", lambda: _open_table(job, entry)), None


async def _open_table(job: TournamentJob, entry: TournamentEntry) -> None:
    if match_id := await reports.open_cards_match(job, Server.of(entry), entry.tournament, entry.card):
        job.navigator.replace(routes.match(match_id))


async def _end_now(ui: Ui, add_event: AddEvent, ending: End) -> None:
    text = _("Only if no game is in hand. Otherwise enter that game, and the match ends by itself.")
    if await ui.prompts.ask(_("End the match at this score?"), [Option(_("End it"), True)], text=text):
        await add_event(ending)


async def _confirm(job: TournamentJob, record: Record, entry: TournamentEntry) -> None:
    names, winner = Names(record.teams), record.match.winner
    assert winner is not None
    title = _("{team}: is this right?").format(team=names.team(winner.other))
    text = f"{names.won(winner)}.\n{score_line(names, record.match.totals)}"
    if await job.prompts.ask(
        title, [Option(_("Yes, we lost: report it"), True, theme.TEAM_FILL[winner.other])], text=text
    ):
        await reports.file_report(job, record, entry)
