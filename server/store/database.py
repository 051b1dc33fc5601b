"""Runs SQLModel sessions on threads, so that the event loop never waits for the database."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import Engine, Update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError
from sqlmodel import Session, SQLModel, insert, select
from sqlmodel.sql.expression import SelectOfScalar

from server.store import postgres, sqlite
from server.store.engine import cause_of, is_shared
from server.store.errors import Conflict, DatabaseUnavailableError, DiskFullError, LockTimeoutError
from server.store.models import token_secret

T = TypeVar("T")


class Rows(NamedTuple):
    """Many rows to add. Making a model of each would take ten times as long."""

    model: type[SQLModel]
    values: Sequence[Mapping[str, object]]


Write: TypeAlias = SQLModel | Rows | Update
"""A row to add, many, or an update."""

ATTEMPTS = 50
TIMEOUT_SECONDS = 10

log = logging.getLogger(__name__)


class Notification(NamedTuple):
    """Sent to the other servers, if there are any, once a commit is made."""

    topic: str
    code: str = ""
    detail: Any = None


async def retry_on_conflict(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeats an attempt that loses its race. Each must start from what is stored by then."""
    for _attempt in range(ATTEMPTS):
        with suppress(Conflict):
            return await attempt()
    raise DatabaseUnavailableError


class Database:
    """Any read or commit may raise DatabaseUnavailableError."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = is_shared(engine)
        self.server_id = secrets.token_hex(8)
        """Marks this process's notifications."""
        self.on_failure: Callable[[], None] = lambda: None
        self._read_engine = engine.execution_options(isolation_level="AUTOCOMMIT") if self.shared else engine
        self._writer = ThreadPoolExecutor(1, "bones-writer")
        self._readers = ThreadPoolExecutor(4, "bones-reader")
        self._logged_causes: set[str] = set()
        with Session(engine) as session:
            self.key = token_secret(session)

    async def read(self, query: SelectOfScalar[T]) -> Sequence[T]:
        return await self.read_with(lambda session: session.exec(query).all())

    async def first(self, query: SelectOfScalar[T]) -> T | None:
        return await self.read_with(lambda session: session.exec(query).first())

    async def read_with(self, read: Callable[[Session], T]) -> T:
        def run() -> T:
            with Session(self._read_engine) as session:
                return read(session)

        return await self._in_thread(self._readers, run)

    async def ping(self) -> None:
        await self.read(select(1))

    async def commit(self, *writes: Write, notifications: Sequence[Notification] = ()) -> None:
        """Makes the writes in order, and returns once all are on disk. Raises Conflict if a key is taken."""

        def write(session: Session) -> None:
            # Flushed a model at a time, so that each row follows those that it refers to.
            for _model, group in groupby(writes, type):
                for each in group:
                    if isinstance(each, Update):
                        session.exec(each)
                    elif isinstance(each, Rows):
                        if each.values:
                            session.connection().execute(insert(each.model), each.values)
                    else:
                        session.add(each)
                session.flush()

        await self.commit_with(write if writes else None, notifications)

    async def commit_with(
        self, write: Callable[[Session], None] | None, notifications: Sequence[Notification]
    ) -> None:
        """Like `commit`, with a function that makes the writes."""

        def run() -> None:
            with Session(self.engine) as session, session.begin():
                if write is not None:
                    write(session)
                if self.shared and notifications:
                    postgres.notify(session.connection(), self.server_id, map(json.dumps, notifications))

        await self._in_thread(self._writer, run)
        if write is not None and self._logged_causes:
            self._logged_causes.clear()
            log.info("The database works again")

    async def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    async def _in_thread(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        loop, running = asyncio.get_running_loop(), threads.submit(work)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.wrap_future(running)
        except TimeoutError as error:
            # It may yet commit, long after its caller was refused.
            running.add_done_callback(lambda _: loop.call_soon_threadsafe(self.on_failure))
            raise self._translate(error) from None
        except SQLAlchemyError as error:
            raise self._translate(error) from None

    def _translate(self, error: Exception) -> Exception:
        driver_error = getattr(error, "orig", None)
        if isinstance(error, IntegrityError) or postgres.is_deadlock(driver_error):
            return Conflict()
        # An outage is a few lines, however many requests it fails.
        if (cause := cause_of(error)) not in self._logged_causes:
            self._logged_causes.add(cause)
            log.error("The database failed: %s", cause)
        self.on_failure()
        if sqlite.is_disk_full(driver_error) or postgres.is_disk_full(driver_error):
            return DiskFullError()
        return LockTimeoutError() if postgres.is_lock_timeout(driver_error) else DatabaseUnavailableError()
