"""The other servers on this database. On SQLite there are none, and only the rereading is of use.

News is a hint that saves waiting. What is stored decides, so a server that may have missed some reads again.
"""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeAlias

from server.api.refusals import Unavailable
from server.store.database import PATIENCE_SECONDS, Database, Notification
from server.store.listener import Listener

Hearer: TypeAlias = Callable[[Notification, str], Awaitable[object] | None]
"""Takes the news and its sender."""

_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Peers:
    def __init__(self, database: Database) -> None:
        self.possible = database.shared
        self.hearers: defaultdict[str, list[Hearer]] = defaultdict(list)
        """By topic."""
        self.rereaders: list[Callable[[], Awaitable[None]]] = []
        """Each brings its part of memory up to what is stored."""
        self._database = database
        self._in_doubt = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        # A commit whose answer was lost may have been made.
        database.on_failure = self._in_doubt.set

    def tell(self, *news: Notification) -> None:
        """For what isn't stored, and may be lost."""
        if self.possible and news:
            self._run(self._database.commit(news=news))

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        listener = Listener(
            self._database.engine,
            lambda: loop.call_soon_threadsafe(self._in_doubt.set),
            lambda payload: loop.call_soon_threadsafe(self._hear, payload),
        )
        if self.possible:
            listener.start()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._in_doubt.wait(), PATIENCE_SECONDS)
        rereading = asyncio.create_task(self._reread_when_in_doubt())
        try:
            yield
        finally:
            rereading.cancel()
            if self.possible:
                await asyncio.to_thread(listener.stop)
            await asyncio.gather(*self._tasks)

    def _hear(self, payload: str) -> None:
        sender, *lines = payload.split("\n")
        if sender == self._database.sender:
            return
        for line in lines:
            # A later Bones may add fields, or topics.
            news = Notification(*json.loads(line)[:3])
            for hearer in self.hearers.get(news.topic, ()):
                if (work := hearer(news, sender)) is not None:
                    self._run(work)

    def _run(self, work: Awaitable[object]) -> None:
        task = asyncio.create_task(_logged(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _reread_when_in_doubt(self) -> None:
        while True:
            await self._in_doubt.wait()
            self._in_doubt.clear()
            for reread in self.rereaders:
                await _logged(reread())
            await asyncio.sleep(_RETRY_SECONDS)


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Unavailable:
        pass  # The database has logged it, and put us in doubt.
    except Exception:
        log.exception("Following another server failed")
