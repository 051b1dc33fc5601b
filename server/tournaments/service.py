"""Every change to a tournament goes through here: decide, commit, and only then show."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from core.tournament.events import Event, Points
from core.tournament.state import Tournament
from core.tournament.transition import apply, extended, replay
from server.api.refusals import IdReused, TokenRevoked, UnknownCode
from server.api.services import Services
from server.api.tokens import Receipt
from server.scores import service as live_scores
from server.store.database import Notification, retry_on_conflict
from server.store.errors import Conflict
from server.tables import storage as tables_storage
from server.tables.service import TableService
from server.tournaments.keys import Keys
from server.tournaments.live import ONLINE, LiveTournament
from server.tournaments.storage import CHANGED, Link, Storage

T = TypeVar("T")
CACHE_SECONDS = 900


class TournamentService:
    def __init__(
        self, services: Services, tables: TableService, scores: live_scores.LiveScoreService
    ) -> None:
        self.storage = Storage(services.database)
        self._issuer, self._peers, self._tables, self._scores = (
            services.issuer,
            services.peers,
            tables,
            scores,
        )
        # Weak, so that a hall which only a stream still holds stays the one copy.
        self._loaded: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        self._kept: set[LiveTournament] = set()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._linked: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        scores.watchers.append(self.note_totals)
        services.peers.subscribe(CHANGED, self._hear)
        for topic in (live_scores.CHANGED, tables_storage.CHANGED):
            services.peers.subscribe(topic, self._hear_of_link)
        services.peers.on_resync(self._reread)

    async def hall(self, code: str) -> LiveTournament:
        """As it is stored, so that a key which any server has revoked is refused."""
        if (hall := self._loaded.get(code)) is None:
            # After a restart every phone in the room asks at once, and one replay is enough.
            async with self._loading.setdefault(code, asyncio.Lock()):
                hall = self._loaded[code] = self._loaded.get(code) or await self._load(code)
        hall.used_at = time.monotonic()
        self._kept.add(hall)
        if self._peers.possible:
            await self.catch_up(hall)
        return hall

    def forget_unused(self) -> None:
        self._kept = {hall for hall in self._kept if hall.used_at > time.monotonic() - CACHE_SECONDS}

    async def change(
        self, hall: LiveTournament, decide: Callable[[Tournament], Event], receipt: Receipt | None
    ) -> None:
        """Commits the event, unless its request is already stored."""

        async def attempt() -> None:
            # Taken first, so that it can't hold a copy of this request which `holds` has missed.
            seen = hall.state
            if receipt is not None and await self.storage.holds(hall.code, receipt):
                await self.catch_up(hall)
            elif (after := apply(seen, decide(seen))) is not seen:
                await self.storage.append(hall.code, after, receipt)
                hall.show(after)

        await self.racing(hall, attempt)

    async def renew(
        self, hall: LiveTournament, holder: int, request: str, allowed: Callable[[], None]
    ) -> None:
        """Replaces a token, once for each request. `allowed` is asked only about a new request."""

        async def attempt() -> int:
            generation = hall.keys.generation(holder) + 1
            if (done := await self.storage.renewal(hall.code, request)) is None:
                allowed()
                await self.storage.renew(hall.code, holder, generation, request)
            elif done.holder != holder:
                raise IdReused
            await self.catch_up(hall)
            return generation if done is None else int(done.generation)

        if await self.racing(hall, attempt) != hall.keys.generation(holder):
            raise TokenRevoked

    async def racing(self, hall: LiveTournament, attempt: Callable[[], Awaitable[T]]) -> T:
        """Makes one change at a time, and again from what is stored if another server's got there first."""

        async def or_catch_up() -> T:
            try:
                return await attempt()
            except Conflict:
                await self.catch_up(hall)
                raise

        async with hall.lock:
            return await retry_on_conflict(or_catch_up)

    async def catch_up(self, hall: LiveTournament) -> None:
        events, renewals, links = await self.storage.counts(hall.code)
        async with hall.reading:
            if events > hall.version:
                seen = hall.state
                hall.show(extended(seen, await self.storage.events(hall.code, len(seen.log))))
            if renewals > hall.keys.renewals:
                hall.keys = Keys(self._issuer, hall.code, await self.storage.generations(hall.code))
            if links > len(hall.links):
                for link in (await self.storage.links(hall.code))[len(hall.links) :]:
                    self._linked[link.target] = hall
                    await self._read_totals(hall, link)
                    hall.links.append(link)
                    hall.announce()

    def note_totals(self, target: str, totals: Points | None) -> None:
        """From any live score or online table. None says that it has closed."""
        if (hall := self._linked.get(target)) is None or (totals and hall.totals.get(target) == totals):
            return
        if totals is None:
            hall.totals.pop(target, None)
        else:
            hall.totals[target] = totals
        hall.announce()

    async def _load(self, code: str) -> LiveTournament:
        if (head := await self.storage.head(code)) is None:
            raise UnknownCode
        state = await asyncio.to_thread(replay, head.file_id, await self.storage.events(code, 0))
        hall = LiveTournament(code, state, head.seeding, Keys(self._issuer, code, {}))
        await self.catch_up(hall)
        return hall

    async def _read_totals(self, hall: LiveTournament, link: Link) -> None:
        if link.kind == ONLINE:
            table = (await self._tables.table(link.target)).state
            is_open, totals = not table.setup.expired, table.table.match.totals if table.events else None
        else:
            score = await self._scores.refresh(link.target)
            is_open, totals = score is not None, score.totals if score else None
            if totals is None and link.inherited:
                totals = tuple(json.loads(link.inherited)["totals"])
        if is_open:
            hall.totals.setdefault(link.target, None)
        if totals or not is_open:
            self.note_totals(link.target, totals if is_open else None)

    def _hear(self, news: Notification, _sender: str) -> Awaitable[None] | None:
        return None if (hall := self._loaded.get(news.code)) is None else self.catch_up(hall)

    def _hear_of_link(self, news: Notification, _sender: str) -> Awaitable[None] | None:
        return (
            None if (hall := self._linked.get(news.code)) is None else self._reread_links(hall, {news.code})
        )

    async def _reread(self) -> None:
        for hall in list(self._loaded.values()):
            await self.catch_up(hall)
            await self._reread_links(hall, set(hall.totals))

    async def _reread_links(self, hall: LiveTournament, targets: set[str]) -> None:
        async with hall.reading:
            for link in hall.links:
                if link.target in targets:
                    await self._read_totals(hall, link)
