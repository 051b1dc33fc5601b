"""Every change to a tournament goes through here: decide, commit, and only then show."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from core.tournament.events import Event, Points
from core.tournament.state import Tournament
from core.tournament.transition import apply, extended, replay
from server.api.commons import Commons
from server.api.refusals import IdReused, TokenRevoked, Unavailable, UnknownCode
from server.api.tokens import Receipt
from server.store.database import Conflict
from server.tables.authority import Authority
from server.tournaments.hall import ONLINE, Hall
from server.tournaments.keys import Keys
from server.tournaments.storage import Link, Storage

CACHE_SECONDS = 900
_ATTEMPTS = 5


class Halls:
    def __init__(self, commons: Commons, tables: Authority) -> None:
        self.storage = Storage(commons.database)
        self._mint, self._tables = commons.mint, tables
        # Weak, so that a hall which only a stream still holds stays the one copy.
        self._loaded: WeakValueDictionary[str, Hall] = WeakValueDictionary()
        self._kept: set[Hall] = set()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._linked: WeakValueDictionary[str, Hall] = WeakValueDictionary()

    async def hall(self, code: str) -> Hall:
        if (hall := self._loaded.get(code)) is None:
            # After a restart every phone in the room asks at once, and one replay is enough.
            async with self._loading.setdefault(code, asyncio.Lock()):
                hall = self._loaded[code] = self._loaded.get(code) or await self._load(code)
        hall.used_at = time.monotonic()
        self._kept.add(hall)
        return hall

    def forget_unused(self) -> None:
        self._kept = {hall for hall in self._kept if hall.used_at > time.monotonic() - CACHE_SECONDS}

    async def change(
        self, hall: Hall, decide: Callable[[Tournament], Event], receipt: Receipt | None
    ) -> None:
        """Commits the event, unless its request is already stored."""
        async with hall.lock:
            for _attempt in range(_ATTEMPTS):
                if receipt is not None and await self.storage.holds(hall.code, receipt):
                    return await self._catch_up(hall)
                after = apply(hall.state, decide(hall.state))
                if after is hall.state:
                    return None
                try:
                    await self.storage.append(hall.code, after, receipt)
                except Conflict:
                    await self._catch_up(hall)
                else:
                    hall.state = after
                    return hall.announce()
            raise Unavailable

    async def renew(self, hall: Hall, holder: int, request: str, allowed: Callable[[], None]) -> None:
        """Replaces a token, once for each request. `allowed` is asked only about a new request."""
        async with hall.lock:
            if await self.storage.renewal(hall.code, request) is None:
                allowed()
                with suppress(Conflict):
                    await self.storage.renew(hall.code, holder, hall.keys.generation(holder) + 1, request)
            hall.keys = await self._keys(hall.code)
            if (done := await self.storage.renewal(hall.code, request)) is None:
                raise Unavailable
            if done.holder != holder:
                raise IdReused
            if done.generation != hall.keys.generation(holder):
                raise TokenRevoked

    async def read_links(self, hall: Hall) -> None:
        """Brings the hall's links, and their totals, up to what is stored."""
        links = await self.storage.links(hall.code)
        for link in links[len(hall.links) :]:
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

    async def _load(self, code: str) -> Hall:
        if (head := await self.storage.head(code)) is None:
            raise UnknownCode
        state = await asyncio.to_thread(replay, head.file_id, await self.storage.events(code, 0))
        hall = Hall(code, state, head.seeding, await self._keys(code))
        await self.read_links(hall)
        return hall

    async def _keys(self, code: str) -> Keys:
        return Keys(self._mint, code, await self.storage.generations(code))

    async def _catch_up(self, hall: Hall) -> None:
        if events := await self.storage.events(hall.code, hall.version):
            hall.state = extended(hall.state, events)
            hall.announce()

    async def _read_totals(self, hall: Hall, link: Link) -> None:
        if link.kind == ONLINE:
            table = await self._tables.storage.load(link.target)
            if table is not None and not table.setup.expired:
                hall.totals.setdefault(link.target, table.table.match.totals if table.events else None)
            return
        is_shared, view = await self.storage.shared_score(link.target)
        if is_shared:
            view = view or link.inherited
            totals = json.loads(view)["totals"] if view else None
            hall.totals.setdefault(link.target, totals and (totals[0], totals[1]))
