"""A tournament's match at an online table, which reports its own result."""

import asyncio
import logging
import time
from contextlib import suppress

from starlette.requests import Request

from core.tournament.errors import MatchDone
from core.tournament.events import Report
from core.tournament.facts import POINTS
from core.tournament.results import both_teams
from server.api.services import Services
from server.api.tokens import Receipt, new_id
from server.store.database import Notification, Write
from server.store.errors import DatabaseUnavailableError
from server.tables import lobby, storage
from server.tables.live import moment_with
from server.tables.service import TableService
from server.tables.state import State
from server.tables.timers import wake_at
from server.tournaments.live import ONLINE, LiveTournament
from server.tournaments.service import TournamentService
from server.tournaments.storage import CHANGED, Link, link_row

_RETRY_SECONDS = 30

log = logging.getLogger(__name__)


class OnlineMatches:
    def __init__(self, services: Services, halls: TournamentService, tables: TableService) -> None:
        self._services, self._halls, self._tables = services, halls, tables
        self._some_ended = asyncio.Event()
        tables.watchers.append(self.note_change)

    async def table_for(self, request: Request, hall: LiveTournament, match_id: str) -> str:
        """The match's one table, made if it has none."""
        return await self._halls.racing(hall, lambda: self._find_or_make(request, hall, match_id))

    async def _find_or_make(self, request: Request, hall: LiveTournament, match_id: str) -> str:
        match = hall.state.match(match_id)
        teams = both_teams(match)
        if match.winner is not None:
            raise MatchDone(number=match.number)
        if known := hall.online().get(match_id):
            # A table whose report was cleared or dismissed is spent, and the match needs another.
            report_id = _report_id(known)
            if report_id not in hall.state.reports or report_id in hall.state.facts.pending:
                return known
        names = hall.state.team(teams[0]).name, hall.state.team(teams[1]).name
        moment, position = moment_with(frozenset()), len(hall.links)
        cap_at = match.deadline or (match.time_cap and moment.now + 60 * match.time_cap)

        def rows(code: str) -> list[Write]:
            table = lobby.open_fixture(code, names, match.rules, cap_at, moment)
            link = Link(ONLINE, code, match_id, teams)
            return [
                *storage.first_rows(table, wake_at(table, self._tables.pace)),
                link_row(hall.code, position, link, owes_report=True),
            ]

        code = await self._services.codes.claim(
            request, ONLINE, None, Receipt.of("", new_id(), ""), rows, [Notification(CHANGED, hall.code)]
        )
        await self._halls.catch_up(hall)
        return code

    def note_change(self, table: State) -> None:
        """After each commit at any online table."""
        if not table.setup.fixture:
            return
        if table.setup.expired or table.events:
            self._halls.note_totals(table.code, None if table.setup.expired else table.table.match.totals)
        if table.setup.expired or table.table.match.winner is not None:
            self._some_ended.set()

    async def collect(self) -> None:
        """Files each report that is owed, then waits for a table to end.

        The debt is in the database and the report's id is fixed, so a crash neither loses nor doubles one.
        """
        self._some_ended.clear()
        for code, link in await self._halls.storage.owing_reports():
            try:
                await self._collect(code, link)
            except DatabaseUnavailableError:
                break
            except Exception:
                # One damaged tournament must not hold up the others' results.
                log.exception("An online table can't report")
        with suppress(TimeoutError):
            async with asyncio.timeout(_RETRY_SECONDS):
                await self._some_ended.wait()

    async def _collect(self, code: str, link: Link) -> None:
        table = (await self._tables.table(link.target)).state
        match = table.table.match
        if match.winner is not None:
            hall, report_id = await self._halls.hall(code), _report_id(link.target)
            score = (min(match.totals[0], POINTS[-1]), min(match.totals[1], POINTS[-1]))
            winner = link.teams[match.winner]
            report = Report(report_id, link.match, link.teams, winner, score, by="online", at=time.time())
            # The draw can have been undone, and a team removed, while they played.
            if all(team in hall.state.facts.pairs for team in link.teams):
                await self._halls.change(hall, lambda _state: report, None)
        if match.winner is not None or table.setup.expired:
            await self._halls.storage.discharge(code, link)


def _report_id(table_code: str) -> str:
    return f"online-{table_code}"
