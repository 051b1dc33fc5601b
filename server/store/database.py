"""Reads and commits, off the event loop. Commits that wait together share one transaction and one sync."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import Engine, Executable, Row, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from server.store import postgres, sqlite
from server.store.engine import cause_of, is_shared
from server.store.errors import Conflict, DatabaseUnavailableError, DiskFullError
from server.store.models import SECRETS

T = TypeVar("T")
Write: TypeAlias = tuple[Executable, Mapping[str, object]]
Rows: TypeAlias = Sequence[Row[Any]]

ATTEMPTS = 50
TIMEOUT_SECONDS = 10
# A commit costs as much as a move does, so a busy server lets a few gather. A quiet one never waits, and
# nor does one so busy that they gather by themselves.
_WORTH_GATHERING = range(3, 16)
_GATHER_SECONDS = 0.01

log = logging.getLogger(__name__)


class Notification(NamedTuple):
    """What the other servers are told, if there are any, once a commit is made."""

    topic: str
    code: str = ""
    detail: Any = None


class _Job(NamedTuple):
    writes: tuple[Write, ...]
    news: Sequence[Notification]
    done: asyncio.Future[None]


async def retry_on_conflict(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeats an attempt that loses its race. Each must start from what is stored by then."""
    for _attempt in range(ATTEMPTS):
        with suppress(Conflict):
            return await attempt()
    raise DatabaseUnavailableError


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = is_shared(engine)
        self.server_id = secrets.token_hex(8)
        """This process's name in the news."""
        self.on_failure: Callable[[], None] = lambda: None
        self._reading = engine.execution_options(isolation_level="AUTOCOMMIT") if self.shared else engine
        self._writer = ThreadPoolExecutor(1, "bones-writer")
        self._readers = ThreadPoolExecutor(4, "bones-reader")
        self._waiting: list[_Job] = []
        self._flushing: asyncio.Task[None] | None = None
        self._causes_logged: set[str] = set()
        with engine.connect() as connection:
            self.key: str = connection.scalars(
                select(SECRETS.c.value).where(SECRETS.c.name == "tokens")
            ).one()

    async def read(self, query: Executable) -> Rows:
        try:
            return await self._off_the_loop(self._readers, lambda: self._read(query))
        except (SQLAlchemyError, TimeoutError) as error:
            raise self._refusal(error) from None

    async def commit(self, *writes: Write, notifications: Sequence[Notification] = ()) -> None:
        """Returns once all the writes are on disk. Otherwise raises Conflict or DatabaseUnavailableError."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(writes, notifications, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await done

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def _read(self, query: Executable) -> Rows:
        with self._reading.connect() as connection:
            return connection.execute(query).all()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            if self.shared:
                # Servers that lock rows in the same order don't deadlock.
                batch.sort(key=lambda job: job.news[0].code if job.news else "")
            await self._settle(batch)
            if len(self._waiting) + len(batch) in _WORTH_GATHERING:
                await asyncio.sleep(_GATHER_SECONDS)
        self._flushing = None

    async def _settle(self, jobs: list[_Job]) -> None:
        try:
            await self._off_the_loop(self._writer, lambda: self._write(jobs))
        except Exception as error:  # noqa: BLE001 - whatever it is, each caller is owed an answer
            driver_error = getattr(error, "orig", None)
            lost_race = isinstance(error, IntegrityError) or postgres.is_deadlock(driver_error)
            if (lost_race or postgres.is_lock_timeout(driver_error)) and len(jobs) > 1:
                # One job's trouble must not fail the others.
                await self._settle(jobs[: len(jobs) // 2])
                await self._settle(jobs[len(jobs) // 2 :])
            for job in jobs:
                if not job.done.done():
                    job.done.set_exception(Conflict() if lost_race else self._refusal(error))
            return
        if self._causes_logged and any(job.writes for job in jobs):
            self._causes_logged.clear()
            log.info("The database works again")
        for job in jobs:
            if not job.done.done():
                job.done.set_result(None)

    def _write(self, jobs: list[_Job]) -> None:
        alike: dict[tuple[Executable, ...], list[_Job]] = {}
        for job in jobs:
            alike.setdefault(tuple(statement for statement, _ in job.writes), []).append(job)
        with self.engine.begin() as connection:
            for statements, group in alike.items():
                for step, statement in enumerate(statements):
                    connection.execute(statement, [job.writes[step][1] for job in group])
            if self.shared and (lines := [json.dumps(news) for job in jobs for news in job.news]):
                postgres.notify(connection, self.server_id, lines)

    def _refusal(self, error: Exception) -> DatabaseUnavailableError:
        # An outage is a few lines, however many requests it fails.
        if (cause := cause_of(error)) not in self._causes_logged:
            self._causes_logged.add(cause)
            log.error("The database failed: %s", cause)
        self.on_failure()
        driver_error = getattr(error, "orig", None)
        is_full = sqlite.is_disk_full(driver_error) or postgres.is_disk_full(driver_error)
        return DiskFullError() if is_full else DatabaseUnavailableError()

    async def _off_the_loop(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        loop, running = asyncio.get_running_loop(), threads.submit(work)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.wrap_future(running)
        except TimeoutError:
            # It may yet commit, long after its caller was refused.
            running.add_done_callback(lambda _: loop.call_soon_threadsafe(self.on_failure))
            raise
