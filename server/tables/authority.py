"""Every change to a table goes through here: decide, commit, and only then show.

Memory is a cache. Any table can be dropped from it and loaded again, and the database settles races.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from core.errors import Refusal
from core.table import table_view
from server.api.refusals import Unavailable, UnknownCode
from server.api.tokens import Receipt
from server.store.database import Conflict
from server.tables import clockwork, play
from server.tables.clockwork import Pace
from server.tables.live import LiveTable
from server.tables.state import State
from server.tables.storage import Storage
from server.tables.thinking import think

SWEEP_SECONDS = 2
CACHE_SECONDS = 60
_ATTEMPTS = 5

log = logging.getLogger(__name__)


class Authority:
    def __init__(self, storage: Storage, pace: Pace) -> None:
        self.storage = storage
        self.pace = pace
        self.cache: dict[str, LiveTable] = {}
        self.watchers: list[Callable[[State], None]] = []
        """Each is told of every committed change."""
        self._waking: set[asyncio.Task[None]] = set()
        self._closed = False

    async def table(self, code: str) -> LiveTable:
        if code not in self.cache:
            if (state := await self.storage.load(code)) is None:
                raise UnknownCode
            # Another request may have loaded it meanwhile.
            self._set_alarm(self.cache.setdefault(code, LiveTable(state)))
        table = self.cache[code]
        table.used_at = time.monotonic()
        return table

    async def change(self, table: LiveTable, step: Callable[[State], State], receipt: Receipt | None) -> None:
        """Commits the step, unless its request is already stored. A step that works reads nothing."""
        async with table.lock:
            for _attempt in range(_ATTEMPTS):
                try:
                    if await self._commit(table, step(table.state), receipt):
                        return
                except (Refusal, Conflict) as fault:
                    if isinstance(fault, Unavailable):
                        raise
                    repeated, behind = await self._is_repeat(table, receipt), await self._catch_up(table)
                    if repeated:
                        return
                    if isinstance(fault, Refusal) and not behind:
                        raise
                else:
                    await self._is_repeat(table, receipt)
                    if not await self._catch_up(table):
                        return
            raise Unavailable

    async def sweep(self) -> None:
        """Drops the tables that nobody is using, and loads those whose time has come."""
        unused_since = time.monotonic() - CACHE_SECONDS
        for code, table in list(self.cache.items()):
            unused = table.used_at < unused_since or table.state.setup.expired
            if unused and not table.feeds and not table.lock.locked():
                self._clear_alarm(self.cache.pop(code))
        horizon = time.time() + SWEEP_SECONDS
        for code in await self.storage.due(horizon):
            if code not in self.cache:
                await self._load_due(code, horizon)

    async def close(self) -> None:
        self._closed = True
        for table in self.cache.values():
            self._clear_alarm(table)
        await asyncio.gather(*self._waking)

    async def _load_due(self, code: str, horizon: float) -> None:
        try:
            state = (await self.table(code)).state
        except Unavailable:
            raise
        except Exception:
            # One damaged table must not stop the others' timers.
            log.exception("A table can't be loaded")
            return
        # The stored time is early if the server has since been given a slower pace.
        if (wake_at := clockwork.wake_at(state, self.pace)) is None or wake_at > horizon:
            await self.storage.postpone(state, wake_at)

    async def _commit(self, table: LiveTable, after: State, receipt: Receipt | None) -> bool:
        """False if there is nothing to store."""
        if after is table.state:
            return False
        await self.storage.save(table.state, after, receipt, clockwork.wake_at(after, self.pace))
        table.show(after)
        self._set_alarm(table)
        for watcher in self.watchers:
            watcher(after)
        return True

    async def _is_repeat(self, table: LiveTable, receipt: Receipt | None) -> bool:
        return receipt is not None and await self.storage.holds(table.state.code, receipt)

    async def _catch_up(self, table: LiveTable) -> bool:
        """True if the database was ahead of memory."""
        code = table.state.code
        if await self.storage.version(code) == table.state.version:
            return False
        table.show(await self.storage.load(code) or table.state)
        self._set_alarm(table)
        return True

    def _set_alarm(self, table: LiveTable, not_within: float = 0) -> None:
        self._clear_alarm(table)
        if not self._closed and (wake_at := clockwork.wake_at(table.state, self.pace)) is not None:
            delay = max(wake_at - time.time(), not_within)
            table.alarm = asyncio.get_running_loop().call_later(delay, self._ring, table)

    def _clear_alarm(self, table: LiveTable) -> None:
        if table.alarm is not None:
            table.alarm.cancel()
            table.alarm = None

    def _ring(self, table: LiveTable) -> None:
        table.used_at = time.monotonic()
        task = asyncio.create_task(self._wake(table))
        self._waking.add(task)
        task.add_done_callback(self._waking.discard)

    async def _wake(self, table: LiveTable) -> None:
        try:
            await self._act_alone(table)
        except Exception as fault:
            if not isinstance(fault, Unavailable):
                log.exception("A bot or a timer failed")
            self._set_alarm(table, not_within=SWEEP_SECONDS)

    async def _act_alone(self, table: LiveTable) -> None:
        seen, now = table.state, time.time()
        after = clockwork.lapse(seen, now, self.pace)
        if after is seen and (bot := clockwork.due_bot(seen, now, self.pace)):
            seat, level = bot
            action = await think(level, table_view(seen.table, seat))
            after = clockwork.settle(seen, play.move(seen, action), time.time(), by_person=False)
        if after is seen:
            # The loop's clock can ring a little ahead of the wall's.
            self._set_alarm(table, not_within=0.005)
        else:
            # If someone else has moved meanwhile, their change has set the next alarm.
            await self.change(table, lambda state: after if state is seen else state, None)
