"""A tournament's match at an online table, which reports its own result."""

import asyncio
import logging
import time
from contextlib import suppress

from starlette.requests import Request

from core.tournament.desk.results import free_seating
from core.tournament.errors import MatchDone
from core.tournament.events import Report
from core.tournament.limits import POINTS
from core.tournament.views import Stage
from server.api.refusals import UnknownCode
from server.api.services import Services
from server.api.tokens import Receipt, new_id
from server.store.database import Notification, Write
from server.store.errors import DatabaseUnavailableError
from server.tables import storage
from server.tables.live import moment_with
from server.tables.seating_codes import seating_receipt
from server.tables.service import TableService
from server.tables.state import State
from server.tables.steps import lobby, play
from server.tables.steps.timers import due_at, next_version
from server.tournaments.live import ONLINE, LiveTournament
from server.tournaments.service import TournamentService
from server.tournaments.storage import CHANGED, Link, link_row

_RETRY_SECONDS = 30

log = logging.getLogger(__name__)


class OnlineMatches:
    def __init__(self, services: Services, tournaments: TournamentService, tables: TableService) -> None:
        self._services, self._tournaments, self._tables = services, tournaments, tables
        self._some_ended = asyncio.Event()
        tables.watchers.append(self.note_change)

    async def seating_code(self, request: Request, tournament: LiveTournament, match_id: str) -> str:
        """Of the match's one table, made if it has none."""
        table = await self._tournaments.change_with_retry(
            tournament, lambda: self._find_or_make(request, tournament, match_id)
        )
        return await self._services.codes.claim(request, ONLINE, None, seating_receipt(table), lambda _: [])

    async def void(self, tournament: LiveTournament, match_id: str, code: str) -> None:
        """Closes the table for good, so that it reports nothing and the match can have another."""
        if (ONLINE, code, match_id) not in {
            (link.kind, link.target, link.match) for link in tournament.links
        }:
            raise UnknownCode
        table = await self._tables.table(code)
        await self._tables.change(
            table, lambda state: next_version(state, play.expire(state), time.time(), by_person=False), None
        )

    async def _find_or_make(self, request: Request, tournament: LiveTournament, match_id: str) -> str:
        match = tournament.state.match(match_id)
        seating = free_seating(match)
        if match.state is Stage.DONE or match.desk_chooses:
            raise MatchDone(number=match.number)
        if known := tournament.online().get(match_id):
            # A table whose report was cleared or dismissed is finished with, and the match needs another.
            report_id = _report_id(known)
            if report_id not in tournament.state.reports or report_id in tournament.state.facts.pending:
                return known
        one, other = (side.title for side in tournament.state.sides(match) if side)
        moment, position = moment_with(frozenset()), len(tournament.links)
        cap_at = match.deadline or match.deadline_from(moment.now)

        def rows(code: str) -> list[Write]:
            table = lobby.open_tournament_table(code, (one, other), match.rules, cap_at, match.final, moment)
            link = Link(ONLINE, code, match_id, seating)
            return [
                *storage.first_rows(table, due_at(table, self._tables.pace)),
                link_row(tournament.code, position, link, owes_report=True),
            ]

        code = await self._services.codes.claim(
            request,
            ONLINE,
            None,
            Receipt.of("", new_id(), ""),
            rows,
            [Notification(CHANGED, tournament.code)],
        )
        await self._tournaments.catch_up(tournament)
        return code

    def note_change(self, table: State) -> None:
        """After each commit at any online table."""
        if not table.setup.fixture:
            return
        if table.setup.expired or table.events:
            self._tournaments.note_totals(
                table.code, None if table.setup.expired else table.table.match.totals
            )
        if table.setup.expired or table.table.match.winner is not None:
            self._some_ended.set()

    async def file_reports(self) -> None:
        """Files each report that is owed, then waits for a table to end.

        What is owed is stored, and the report's id is fixed, so a crash neither loses nor doubles one.
        """
        self._some_ended.clear()
        for code, link in await self._tournaments.storage.unreported_links():
            try:
                await self._file_report(code, link)
            except DatabaseUnavailableError:
                break
            except UnknownCode:
                pass  # It was deleted meanwhile.
            except Exception:
                # One damaged tournament must not hold up the others' results.
                log.exception("An online table can't report")
        with suppress(TimeoutError):
            async with asyncio.timeout(_RETRY_SECONDS):
                await self._some_ended.wait()

    async def _file_report(self, code: str, link: Link) -> None:
        table = (await self._tables.table(link.target)).state
        match = table.table.match
        if match.winner is not None:
            tournament, report_id = await self._tournaments.tournament(code), _report_id(link.target)
            score = (min(match.totals[0], POINTS[-1]), min(match.totals[1], POINTS[-1]))
            (teams, partners), winner = link.seating, link.seating.teams[match.winner]
            report = Report(
                report_id, link.match, teams, winner, score, partners=partners, by="online", at=time.time()
            )
            # The draw can have been undone, and a team removed, while they played.
            if all(team in tournament.state.facts.pairs for team in link.seating.everyone):
                await self._tournaments.change(tournament, lambda _state: report, None)
        if match.winner is not None or table.setup.expired:
            await self._tournaments.storage.mark_reported(code, link)


def _report_id(table_code: str) -> str:
    return f"online-{table_code}"
