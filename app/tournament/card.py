"""Where a table's card leads: its match in the scorekeeper, and the strip that ties it to the tournament."""

from __future__ import annotations

import asyncio
import time

import flet as ft

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, pauses
from app.device import web_page
from app.state.app import App
from app.state.match_links import TournamentEntry
from app.state.prompts import Option
from app.texts import _
from app.tournament import reports
from app.tournament.wording import clock
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_task
from app.widgets.slots import AddEvent
from app.widgets.strip import strip
from app.wording import Names, score_line
from core.match import end_at_time_cap
from core.public_table import tidy_code
from core.record import Record


@ft.component
def CardScreen(app: App, path: tuple[str, ...]) -> ft.Control:
    words, set_words = ft.use_state(_("Connecting…"))

    async def find_match() -> None:
        code, token = [*path, "", ""][:2]
        for pause in pauses():
            try:
                if match_id := await reports.open_cards_match(
                    app, Server(web_page.facts().url), tidy_code(code), token
                ):
                    app.run(web_page.ask_to_persist())
                    return app.navigator.replace(routes.match(match_id))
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

    use_task(app, find_match)
    return frame(app.display, [title_bar(app, _("Tournament")), kit.text(words)])


@ft.component
def TournamentStrip(app: App, record: Record, entry: TournamentEntry, add_event: AddEvent) -> ft.Control:
    match, deadline = record.match, entry.deadline
    time_is_up, set_time_is_up = ft.use_state(False)

    async def wait_for_the_cap() -> None:
        while deadline and (left := deadline - time.time()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(min(left, 5))  # In short steps: a phone's timers stop while it sleeps.
        set_time_is_up(bool(deadline))

    use_task(app, wait_for_the_cap, [deadline])
    if match.winner is not None:
        if reports.is_reported(record, entry):
            return strip(_report_status(entry))
        return strip(
            _("The tournament needs this result."),
            _("Report it"),
            lambda: app.run(_confirm(app, record, entry)),
        )
    if entry.status in ("accepted", "held"):
        return strip(_("A result was already reported. Tell the desk if it was wrong."))
    if time_is_up and (ending := end_at_time_cap(match)):
        end = lambda: app.run(add_event(ending))  # noqa: E731
        return strip(_("Time is up. Finish the game in hand; then the leader wins."), _("End now"), end)
    if time_is_up:
        return strip(_("Time is up, and the score is level. Play one more game."))
    notes = [_("Table {code}").format(code=entry.table), _("Match {n}").format(n=entry.number)]
    notes += [_("time cap {time}").format(time=clock(deadline))] if deadline else []
    return kit.muted(" · ".join(notes), 13, text_align=kit.CENTRE)


def _report_status(entry: TournamentEntry) -> str:
    if entry.status == "waiting" and entry.trouble:
        return entry.trouble
    return {
        "waiting": _("The report waits on this phone, and goes when the Wi-Fi is back. Keep Bones open."),
        "accepted": _("Reported. The table is free."),
        "held": _("Reported. The desk will check it."),
    }.get(entry.status, _("The server refused the report. Take the result to the desk."))


async def _confirm(app: App, record: Record, entry: TournamentEntry) -> None:
    names, winner = Names(record.teams), record.match.winner
    assert winner is not None
    title = _("{team}: is this right?").format(team=names.team(winner.other))
    text = f"{names.won(winner)}.\n{score_line(names, record.match.totals)}"
    if await app.prompts.ask(
        title, [Option(_("Yes, we lost: report it"), True, theme.TEAM_FILL[winner.other])], text=text
    ):
        await reports.file_report(app, record, entry)
