"""The matches, players and seasons behind a ladder: the club's, or with no club this device's own."""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from app.club.job import ClubJob
from app.state.club import SeasonStart, add_season_starts, season_starts
from app.state.turns import in_turns
from core.club.calendar import next_evening
from core.club.ladder import Ladder, counted
from core.club.merging import renamed
from core.club.players import Players
from core.club.seasons import began_at, in_season
from core.documents.club import Club
from core.match.summary import Summary


class Books(ABC):
    """As they stood at one moment. An edit makes other books."""

    def __init__(
        self, job: ClubJob, matches: Sequence[Summary], players: Players, seasons: Sequence[int]
    ) -> None:
        self._job, self.matches, self.players, self.seasons = job, matches, players, seasons
        self._ladders: dict[tuple[int, bool], Ladder] = {}
        self._counting = asyncio.Lock()

    @property
    def may_edit(self) -> bool:
        return self._job.club.stored is None or self._job.club.stored.membership.is_keeper

    @property
    def next_at(self) -> float | None:
        """When these players are likely to meet next, in Unix time."""
        starts = (began_at(match) for match in self.matches if not match.has_bots)
        due = next_evening(starts, time.time())
        return due.timestamp() if due else None

    async def ladder(self, season: int, *, of_pairs: bool = False) -> Ladder:
        async with self._counting:
            if (season, of_pairs) not in self._ladders:
                ladder = Ladder(self.players, of_pairs=of_pairs)
                await in_turns(map(ladder.add, counted(in_season(self.matches, self.seasons, season))))
                self._ladders[season, of_pairs] = ladder
            return self._ladders[season, of_pairs]

    @abstractmethod
    async def rename(self, name: str, new_name: str) -> None: ...

    @abstractmethod
    async def separate(self, old_name: str) -> None: ...

    @abstractmethod
    async def set_listed(self, name: str, listed: bool) -> None: ...

    @abstractmethod
    async def start_season(self, start: int) -> None: ...

    @abstractmethod
    async def join_season(self, start: int) -> None: ...


class OwnBooks(Books):
    @classmethod
    async def of(cls, job: ClubJob) -> OwnBooks:
        matches = await job.matches.summaries()
        await job.players.add_from(matches)
        return cls(job, matches, job.players.now, await season_starts(job))

    async def rename(self, name: str, new_name: str) -> None:
        await self._job.players.change(
            lambda players: renamed(players, name, new_name, counted(self.matches))
        )

    async def separate(self, old_name: str) -> None:
        await self._job.players.change(lambda players: players.parted(old_name))

    async def set_listed(self, name: str, listed: bool) -> None:
        await self._job.players.change(lambda players: players.including([name]).with_listed([name], listed))

    async def start_season(self, start: int) -> None:
        await add_season_starts(self._job, [start])

    async def join_season(self, start: int) -> None:
        await self._job.collection(SeasonStart).remove(str(start))


class ClubBooks(Books):
    _last: ClassVar[ClubBooks | None] = None

    @classmethod
    def of(cls, job: ClubJob, club: Club) -> ClubBooks:
        """The same until a match, a player or a season changes, so that a ladder is counted once."""
        last, parts = cls._last, (job, club.matches, club.players, club.seasons)
        if last is None or parts != (last._job, last.matches, last.players, last.seasons):
            last = cls._last = cls(*parts)
        return last

    async def rename(self, name: str, new_name: str) -> None:
        await self._job.club.edit(lambda edits: edits.rename(name, new_name))

    async def separate(self, old_name: str) -> None:
        await self._job.club.edit(lambda edits: edits.separate(old_name))

    async def set_listed(self, name: str, listed: bool) -> None:
        await self._job.club.edit(lambda edits: edits.set_listed(name, listed))
        await self._job.players.change(lambda players: players.with_listed([name], listed))

    async def start_season(self, start: int) -> None:
        await self._job.club.edit(lambda edits: edits.start_season(start))

    async def join_season(self, start: int) -> None:
        await self._job.club.edit(lambda edits: edits.join_season(start))
