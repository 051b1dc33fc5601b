"""Notifications to and from the other servers on a PostgreSQL database.

A notification only saves waiting: what is stored decides. So a server that may have missed one, or whose
commit may or may not have been made, resyncs by reading again. On SQLite only the resync applies.
"""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeAlias

from server.store.database import TIMEOUT_SECONDS, Database, Notification
from server.store.errors import DatabaseUnavailableError
from server.store.listener import Listener

Subscriber: TypeAlias = Callable[[Notification, str], Awaitable[object] | None]
"""Takes a notification and the id of the server that sent it."""

_SECONDS_BETWEEN_RESYNCS = 0.5

log = logging.getLogger(__name__)


class Peers:
    def __init__(self, database: Database) -> None:
        self.possible = database.shared
        """Whether there can be other servers."""
        self._database = database
        self._subscribers: defaultdict[str, list[Subscriber]] = defaultdict(list)
        self._resync_steps: list[Callable[[], Awaitable[None]]] = []
        self._needs_resync = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        database.on_failure = self._needs_resync.set

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers[topic].append(subscriber)

    def on_resync(self, step: Callable[[], Awaitable[None]]) -> None:
        """`step` brings its part of memory up to what is stored."""
        self._resync_steps.append(step)

    def broadcast(self, *notifications: Notification) -> None:
        """For what isn't stored, and may be lost."""
        if self.possible and notifications:
            self._start_task(self._database.commit(notifications=notifications))

    def deliver(self, notification: Notification, sender: str) -> None:
        """To this server's own subscribers."""
        for subscriber in self._subscribers.get(notification.topic, ()):
            if (work := subscriber(notification, sender)) is not None:
                self._start_task(work)

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        listener = Listener(
            self._database.engine,
            on_connect=lambda: loop.call_soon_threadsafe(self._needs_resync.set),
            on_payload=lambda payload: loop.call_soon_threadsafe(self._dispatch, payload),
        )
        if self.possible:
            listener.start()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._needs_resync.wait(), TIMEOUT_SECONDS)
        resyncing = asyncio.create_task(self._resync_when_needed())
        try:
            yield
        finally:
            resyncing.cancel()
            if self.possible:
                await asyncio.to_thread(listener.stop)
            await asyncio.gather(*self._tasks)

    def _dispatch(self, payload: str) -> None:
        sender, *lines = payload.split("\n")
        if sender == self._database.server_id:
            return
        for line in lines:
            self.deliver(Notification(*json.loads(line)), sender)

    def _start_task(self, work: Awaitable[object]) -> None:
        task = asyncio.create_task(log_failure(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _resync_when_needed(self) -> None:
        while True:
            await self._needs_resync.wait()
            self._needs_resync.clear()
            for step in self._resync_steps:
                await log_failure(step())
            await asyncio.sleep(_SECONDS_BETWEEN_RESYNCS)


async def log_failure(work: Awaitable[object]) -> None:
    """For work that no request waits for."""
    try:
        await work
    except DatabaseUnavailableError:
        pass  # The database has logged it, and asked for a resync.
    except Exception:
        log.exception("Background work failed")
