"""Every change to a table goes through here: decide, commit, and only then show.

Memory is a cache. Any table can be dropped from it and loaded again, and the database settles races.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from core.errors import Refusal
from core.table.state import table_view
from server.api.refusals import UnknownCode
from server.api.tokens import Receipt
from server.store.database import ATTEMPTS, Notification
from server.store.deletion import DELETED
from server.store.errors import Conflict, DatabaseUnavailableError
from server.store.peers import Peers
from server.tables.live import LiveTable
from server.tables.outages import Outages
from server.tables.presence import Presence
from server.tables.state import State
from server.tables.steps import play, timers
from server.tables.steps.timers import Pace
from server.tables.storage import CHANGED, TableStorage
from server.tables.thinking import think

KIND = "table"
SWEEP_SECONDS = 2
CACHE_SECONDS = 60
GRACE_SECONDS = 1
"""How long a bot's move or a timer is left to the server that made the last change."""
# Time for a dropped stream to open again, before votes are counted without it.
_SETTLE_SECONDS = 1
_CODES_A_QUERY = 1000
# `sweep` finds later times, such as an expiry, which each move would otherwise set again.
_LONGEST_TIMER = 3600

log = logging.getLogger(__name__)


class TableService:
    def __init__(self, storage: TableStorage, pace: Pace, peers: Peers) -> None:
        self.storage = storage
        self.pace = pace
        self.cache: dict[str, LiveTable] = {}
        self.watchers: list[Callable[[State], None]] = []
        """Each is told of every committed change."""
        self.presence = Presence(peers, self.cache)
        self.outages = Outages(peers, self._resume_all)
        self._peers = peers
        self._grace = GRACE_SECONDS if peers.possible else 0
        self._timer_tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        peers.subscribe(CHANGED, self._on_notification)
        peers.subscribe(DELETED, lambda deleted, _sender: self._forget(deleted.code))
        peers.on_resync(self._reread)

    async def table(self, code: str) -> LiveTable:
        """As it is stored, so that a reader sees what any server has acknowledged."""
        self.outages.check()
        if code not in self.cache:
            if (state := await self.storage.load(code)) is None:
                if (own := await self.storage.own_code(code)) is None:
                    raise UnknownCode
                return await self.table(own)
            # Another request may have loaded it meanwhile.
            if code not in self.cache:
                self.cache[code] = LiveTable(self.outages.allowed_for(state))
                self.presence.track(self.cache[code])
                self._set_timer(self.cache[code], late_by=self._grace)
            # A deletion during the load found nothing here to forget.
            if not await self.storage.versions([code]):
                self._forget(code)
            return await self.table(code)
        table = self.cache[code]
        table.used_at = time.monotonic()
        if self._peers.possible:
            await self._catch_up(table)
        return table

    async def table_to_change(self, code: str, token: str) -> LiveTable:
        """Reads nothing if the token is known, since `change` finds out whether memory is behind."""
        table = self.cache.get(code)
        if table is None or table.state.find(token) is None:
            return await self.table(code)
        table.used_at = time.monotonic()
        return table

    async def change(self, table: LiveTable, step: Callable[[State], State], receipt: Receipt | None) -> None:
        """Commits the step, unless its request is already stored. A step that works reads nothing."""
        async with table.lock:
            for _attempt in range(ATTEMPTS):
                self.outages.check()
                seen = table.state
                try:
                    return await self._commit(table, seen, step(seen), receipt)
                except (Refusal, Conflict) as fault:
                    repeated = receipt is not None and await self.storage.has_request(seen.code, receipt)
                    await self._catch_up(table)
                    if repeated:
                        return None
                    if isinstance(fault, Refusal) and table.state is seen:
                        raise
                    if table.state is seen and not await self.storage.versions([seen.code]):
                        self._forget(seen.code)
                        raise UnknownCode from None
            raise DatabaseUnavailableError

    async def sweep(self) -> None:
        """Drops the tables that nobody is using, loads those whose time has come, and recounts votes."""
        unused_since = time.monotonic() - CACHE_SECONDS
        for code, table in list(self.cache.items()):
            unused = table.used_at < unused_since or table.state.setup.expired
            if unused and not table.feeds and not table.lock.locked():
                self._cancel_timer(self.cache.pop(code))
        for code in await self.storage.due(time.time() - self._grace):
            if self._peers.possible or code not in self.cache or self.cache[code].timer_handle is None:
                await self._load_due(code)
        for table in [table for table in self.cache.values() if table.state.has_votes]:
            await self._recount(table)

    async def close(self) -> None:
        self._closed = True
        for table in self.cache.values():
            self._cancel_timer(table)
        await asyncio.gather(*self._timer_tasks)

    async def _load_due(self, code: str) -> None:
        try:
            table = await self.table(code)
        except DatabaseUnavailableError:
            raise
        except UnknownCode:
            return  # It was deleted meanwhile.
        except Exception:
            # One damaged table must not stop the others' timers.
            log.exception("A table can't be loaded")
            return
        # The stored time is early if the server has since been given a slower pace.
        if (due_at := timers.due_at(table.state, self.pace)) is None or due_at > time.time():
            await self.storage.set_due_at(table.state, due_at)
        elif table.timer_handle is None:
            self._set_timer(table)

    async def _recount(self, table: LiveTable) -> None:
        now, seen = self.outages.check(), table.state
        # After an outage everyone has to connect again.
        resuming = seen.changed_at <= self.outages.ended_at and now < seen.changed_at + timers.ANSWER_SECONDS
        settled = time.monotonic() >= table.presence_changed_at + _SETTLE_SECONDS
        if settled and not resuming:
            await self._change_unasked(table, seen, timers.recount(seen, now, table.present))

    async def _change_unasked(self, table: LiveTable, seen: State, after: State) -> None:
        """If someone else has made a change meanwhile, that one stands and has set the next timer."""
        if after is not seen:
            await self.change(table, lambda state: after if state is seen else state, None)

    def _resume_all(self) -> None:
        for table in self.cache.values():
            table.show(self.outages.allowed_for(table.state))
            self._set_timer(table, late_by=self._grace)

    async def _commit(self, table: LiveTable, before: State, after: State, receipt: Receipt | None) -> None:
        if after is not before:
            await self.storage.save(before, after, receipt, timers.due_at(after, self.pace))
            self._show(table, after)
            self._set_timer(table)
        elif await self.storage.newest(before) is not before:
            raise Conflict
        elif receipt is not None:
            await self.storage.save_receipt(before, receipt)

    async def _catch_up(self, table: LiveTable) -> None:
        if self._show(table, await self.storage.newest(table.state)):
            self._set_timer(table, late_by=self._grace)

    def _show(self, table: LiveTable, state: State) -> bool:
        """False if it is not newer: reads and commits can finish out of order."""
        if state.version <= table.state.version:
            return False
        table.show(self.outages.allowed_for(state))
        for watcher in self.watchers:
            watcher(state)
        return True

    def _on_notification(self, notification: Notification, _sender: str) -> Awaitable[None] | None:
        table = self.cache.get(notification.code)
        return self._catch_up(table) if table and table.state.version < notification.detail else None

    async def _reread(self) -> None:
        codes = list(self.cache)
        for first in range(0, len(codes), _CODES_A_QUERY):
            versions = await self.storage.versions(some := codes[first : first + _CODES_A_QUERY])
            for code in some:
                if code not in versions:
                    self._forget(code)
                elif (table := self.cache.get(code)) and table.state.version < versions[code]:
                    await self._catch_up(table)

    def _forget(self, code: str) -> None:
        """For a table that has been deleted."""
        if (table := self.cache.pop(code, None)) is not None:
            self._cancel_timer(table)
            for signal in table.feeds.values():
                signal.end()

    def _set_timer(self, table: LiveTable, *, late_by: float = 0, not_within: float = 0) -> None:
        self._cancel_timer(table)
        if not self._closed and (due_at := timers.due_at(table.state, self.pace)) is not None:
            delay = max(due_at + late_by - time.time(), not_within)
            if delay < _LONGEST_TIMER:
                table.timer_handle = asyncio.get_running_loop().call_later(delay, self._on_timer, table)

    def _cancel_timer(self, table: LiveTable) -> None:
        if table.timer_handle is not None:
            table.timer_handle.cancel()
            table.timer_handle = None

    def _on_timer(self, table: LiveTable) -> None:
        table.used_at = time.monotonic()
        task = asyncio.create_task(self._run_timer(table))
        self._timer_tasks.add(task)
        task.add_done_callback(self._timer_tasks.discard)

    async def _run_timer(self, table: LiveTable) -> None:
        try:
            await self._play_bot_or_time_out(table)
        except UnknownCode:
            pass  # It was deleted meanwhile.
        except Exception as fault:
            if not isinstance(fault, DatabaseUnavailableError):
                log.exception("A bot or a timer failed")
            self._set_timer(table, not_within=SWEEP_SECONDS)

    async def _play_bot_or_time_out(self, table: LiveTable) -> None:
        now, seen = self.outages.check(), table.state
        after = timers.time_out(seen, now, self.pace, table.present)
        if after is seen and (bot := timers.due_bot(seen, now, self.pace)):
            seat, level = bot
            action = await think(level, table_view(seen.table, seat))
            after = timers.next_version(seen, play.move(seen, action), time.time(), by_person=False)
        if after is seen:
            # The loop's clock can run a little ahead of the wall's.
            self._set_timer(table, not_within=0.005)
        await self._change_unasked(table, seen, after)
