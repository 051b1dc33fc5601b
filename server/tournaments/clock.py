"""Keeps each match's time when this computer's clock is set."""

import asyncio
import sys
import time
from contextlib import suppress
from dataclasses import replace

from core.errors import Refusal
from core.tournament.desk.clock import Jumps, with_clock_set
from core.tournament.events import ClockSet
from core.tournament.limits import TIME_CAPS
from server.tables.service import TableService
from server.tables.state import State
from server.tables.steps.timers import next_version
from server.tournaments.service import TournamentService


def _elapsed() -> float:
    """Counts through a sleep, since the tables play on. On Linux and macOS `time.monotonic` doesn't."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class ClockWatch:
    def __init__(self, tournaments: TournamentService, tables: TableService) -> None:
        self._tournaments, self._tables = tournaments, tables
        self._jumps, self._lock = Jumps(time.time, _elapsed), asyncio.Lock()
        self._unstored: list[ClockSet] = []

    async def check(self) -> None:
        """Called regularly, and before each request about a tournament."""
        async with self._lock:
            if seconds := self._jumps.take():
                self._unstored.append(ClockSet(seconds, by="server", at=time.time()))
            while self._unstored:
                jump = self._unstored[0]
                longest_cap_ago = jump.at - jump.seconds - 60 * TIME_CAPS[-1]
                for code in await self._tournaments.storage.under_way(min(longest_cap_ago, jump.at)):
                    with suppress(Refusal):  # It is deleted, or its log is full.
                        await self._note(code, jump)
                del self._unstored[0]

    async def _note(self, code: str, jump: ClockSet) -> None:
        def with_cap_moved(table: State) -> State:
            if (cap_at := table.setup.cap_at) is None:
                return table
            moved = table.with_setup(replace(table.setup, cap_at=cap_at + jump.seconds))
            return next_version(table, moved, time.time(), by_person=False)

        tournament = await self._tournaments.tournament(code)
        if await self._tournaments.extend(tournament, lambda state: with_clock_set(state, jump)):
            for table in tournament.online().values():
                await self._tables.change(await self._tables.table(table), with_cap_moved, None)
