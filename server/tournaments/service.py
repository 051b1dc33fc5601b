"""Every change to a tournament goes through here: decide, commit, and only then show."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from core.errors import Refusal
from core.match.seats import TEAMS, both
from core.tournament.desk.transition import apply, extended, with_pairing
from core.tournament.events import Event
from core.tournament.state import Tournament
from server.api.refusals import IdReused, TokenRevoked, UnknownCode
from server.api.services import Services
from server.api.tokens import Receipt
from server.scores import storage as scores_storage
from server.scores.service import LiveScoreService
from server.store.database import Notification, retry_on_conflict
from server.store.deletion import DELETED, delete
from server.store.errors import Conflict, DatabaseUnavailableError
from server.tables import storage as tables_storage
from server.tables.service import TableService
from server.tournaments.keys import Keys
from server.tournaments.live import ONLINE, LiveTournament
from server.tournaments.storage import CHANGED, Link, TournamentStorage, with_its_matches

T = TypeVar("T")
KIND = "tournament"
CACHE_SECONDS = 900


class TournamentService:
    def __init__(self, services: Services, tables: TableService, scores: LiveScoreService) -> None:
        self._database = services.database
        self.storage = TournamentStorage(services.database)
        self._issuer, self._peers, self._tables, self._scores = (
            services.issuer,
            services.peers,
            tables,
            scores,
        )
        # Weak, so that a tournament which only a stream still holds stays the one copy.
        self._loaded: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        self._kept: set[LiveTournament] = set()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._linked: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        scores.watchers.append(self.note_totals)
        services.peers.subscribe(CHANGED, self._on_notification)
        for topic in (scores_storage.CHANGED, tables_storage.CHANGED):
            services.peers.subscribe(topic, self._on_link_changed)
        services.peers.subscribe(DELETED, lambda deleted, _sender: self._forget(deleted.code))
        services.peers.on_resync(self._reread)

    async def tournament(self, code: str, imported: Tournament | None = None) -> LiveTournament:
        """As it is stored, so that a key which any server has revoked is refused.

        `imported` is the state from which it was made, and saves replaying that again.
        """
        tournament = kept = self._loaded.get(code)
        if tournament is None:
            # After a restart every phone in the room asks at once, and one replay is enough.
            async with self._loading.setdefault(code, asyncio.Lock()):
                tournament = self._loaded[code] = self._loaded.get(code) or await self._load(code, imported)
        tournament.used_at = time.monotonic()
        self._kept.add(tournament)
        # A deletion during the load found nothing here to forget.
        if self._peers.possible or kept is None:
            await self.catch_up(tournament)
        # A server may have died between a round's last result and the next pairing.
        await self._pair(tournament)
        return tournament

    def forget_unused(self) -> None:
        self._kept = {
            tournament for tournament in self._kept if tournament.used_at > time.monotonic() - CACHE_SECONDS
        }

    async def change(
        self, tournament: LiveTournament, decide: Callable[[Tournament], Event], receipt: Receipt | None
    ) -> None:
        """Commits the event, unless its request is already stored."""

        async def attempt() -> None:
            # Taken first, so that it can't hold a copy of this request which `has_request` has missed.
            seen = tournament.state
            if receipt is not None and await self.storage.has_request(tournament.code, receipt):
                await self.catch_up(tournament)
            elif (after := apply(seen, decide(seen))) is not seen:
                await self.storage.append(tournament.code, after, receipt)
                tournament.show(after)

        await self.change_with_retry(tournament, attempt)
        await self._pair(tournament)

    async def extend(self, tournament: LiveTournament, longer: Callable[[Tournament], Tournament]) -> bool:
        """Commits the new events, all or none, worked out off the event loop. False if there are none."""
        grew = await self._extend(tournament, longer)
        await self._pair(tournament)
        return grew

    async def _pair(self, tournament: LiveTournament) -> None:
        """The request that found a round due has succeeded either way, and the next one tries again."""
        if tournament.state.needs_pairing and tournament.unpairable != tournament.version:
            try:
                await self._extend(tournament, lambda state: with_pairing(state, time.time()))
            except DatabaseUnavailableError:
                pass  # The database has logged it.
            except Refusal:
                tournament.unpairable = tournament.version

    async def _extend(self, tournament: LiveTournament, longer: Callable[[Tournament], Tournament]) -> bool:
        async def attempt() -> bool:
            seen = tournament.state
            if (after := await asyncio.to_thread(longer, seen)) is not seen:
                await self.storage.append(tournament.code, after, None, len(after.log) - len(seen.log))
                tournament.show(after)
            return after is not seen

        return await self.change_with_retry(tournament, attempt)

    async def renew(
        self, tournament: LiveTournament, holder: int, request: str, allowed: Callable[[], None]
    ) -> None:
        """Replaces a token, once for each request. `allowed` is asked only about a new request."""

        async def attempt() -> int:
            generation = tournament.keys.generation(holder) + 1
            if (done := await self.storage.renewal(tournament.code, request)) is None:
                allowed()
                await self.storage.renew(tournament.code, holder, generation, request)
            elif done.holder != holder:
                raise IdReused
            await self.catch_up(tournament)
            return generation if done is None else int(done.generation)

        if await self.change_with_retry(tournament, attempt) != tournament.keys.generation(holder):
            raise TokenRevoked

    async def delete(self, tournament: LiveTournament) -> None:
        async with tournament.lock:
            await delete(self._database, self._peers, with_its_matches(tournament.code))

    async def change_with_retry(self, tournament: LiveTournament, attempt: Callable[[], Awaitable[T]]) -> T:
        """Makes one change at a time, and again from what is stored if another server's got there first."""

        async def or_catch_up() -> T:
            try:
                return await attempt()
            except Conflict:
                await self.catch_up(tournament)
                raise

        async with tournament.lock:
            return await retry_on_conflict(or_catch_up)

    async def catch_up(self, tournament: LiveTournament) -> None:
        if (counts := await self.storage.counts(tournament.code)) is None:
            self._forget(tournament.code)
            raise UnknownCode
        events, renewals, links = counts
        async with tournament.reading:
            if events > tournament.version:
                seen = tournament.state
                newer = await self.storage.events(tournament.code, len(seen.log))
                tournament.show(await asyncio.to_thread(extended, seen, newer))
            if renewals > tournament.keys.renewals:
                tournament.keys = Keys(
                    self._issuer, tournament.code, await self.storage.generations(tournament.code)
                )
            if links > len(tournament.links):
                for link in (await self.storage.links(tournament.code))[len(tournament.links) :]:
                    self._linked[link.target] = tournament
                    await self._read_totals(tournament, link)
                    tournament.links.append(link)
                    tournament.announce()

    def note_totals(self, target: str, totals: tuple[int, ...] | None) -> None:
        """From any live score or online table. None says that it has closed."""
        if totals and len(totals) != len(TEAMS):  # Three at a table are no match of a tournament's.
            return
        if (tournament := self._linked.get(target)) is None or (
            totals and tournament.totals.get(target) == totals
        ):
            return
        if totals is None:
            tournament.totals.pop(target, None)
        else:
            tournament.totals[target] = both(totals)
        tournament.announce()

    async def _load(self, code: str, imported: Tournament | None) -> LiveTournament:
        if (head := await self.storage.head(code)) is None:
            raise UnknownCode
        state = imported or Tournament(head.file_id)
        tournament = LiveTournament(code, state, head.seeding, Keys(self._issuer, code, {}))
        await self.catch_up(tournament)
        return tournament

    async def _read_totals(self, tournament: LiveTournament, link: Link) -> None:
        if link.kind == ONLINE:
            try:
                table = (await self._tables.table(link.target)).state
            except UnknownCode:
                return self.note_totals(link.target, None)
            is_open, totals = not table.setup.expired, table.table.match.totals if table.events else None
        else:
            score = await self._scores.refresh(link.target)
            is_open, totals = score is not None, score.totals if score else None
            if totals is None and link.inherited:
                totals = tuple(json.loads(link.inherited)["totals"])
        if is_open:
            tournament.totals.setdefault(link.target, None)
        if totals or not is_open:
            self.note_totals(link.target, totals if is_open else None)
        return None

    def _forget(self, code: str) -> None:
        """For a deleted tournament, or a deleted score or table of one."""
        self.note_totals(code, None)
        if (tournament := self._loaded.pop(code, None)) is not None:
            self._kept.discard(tournament)
            tournament.end_streams()

    async def _catch_up_unless_deleted(self, tournament: LiveTournament) -> None:
        with suppress(UnknownCode):
            await self.catch_up(tournament)

    def _on_notification(self, notification: Notification, _sender: str) -> Awaitable[None] | None:
        return (
            None
            if (tournament := self._loaded.get(notification.code)) is None
            else self._catch_up_unless_deleted(tournament)
        )

    def _on_link_changed(self, notification: Notification, _sender: str) -> Awaitable[None] | None:
        return (
            None
            if (tournament := self._linked.get(notification.code)) is None
            else self._reread_links(tournament, {notification.code})
        )

    async def _reread(self) -> None:
        for tournament in list(self._loaded.values()):
            await self._catch_up_unless_deleted(tournament)
            await self._reread_links(tournament, set(tournament.totals))

    async def _reread_links(self, tournament: LiveTournament, targets: set[str]) -> None:
        async with tournament.reading:
            for link in tournament.links:
                if link.target in targets:
                    await self._read_totals(tournament, link)
