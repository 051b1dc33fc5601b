"""Reads and commits, off the event loop. Commits that wait together share one transaction and one sync."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

from sqlalchemy import Engine, Executable, Row, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from server.api.refusals import Unavailable
from server.store.models import SECRETS

Write: TypeAlias = tuple[Executable, Mapping[str, object]]
Job: TypeAlias = tuple[Write, ...]
Rows: TypeAlias = Sequence[Row[Any]]

log = logging.getLogger(__name__)


class Conflict(Exception):  # noqa: N818 - losing a race is no fault
    """A unique key is taken: another commit got there first."""


class Database:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writer = ThreadPoolExecutor(1, "bones-writer")
        self._readers = ThreadPoolExecutor(2, "bones-reader")
        self._waiting: list[tuple[Job, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        with engine.connect() as connection:
            self.key: str = connection.scalars(
                select(SECRETS.c.value).where(SECRETS.c.name == "tokens")
            ).one()

    async def read(self, query: Executable) -> Rows:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, query)

    async def commit(self, *writes: Write) -> None:
        """Returns once all the writes are on disk. Otherwise raises Conflict or Unavailable."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await done

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    def _read(self, query: Executable) -> Rows:
        try:
            with self._engine.connect() as connection:
                return connection.execute(query).all()
        except SQLAlchemyError as error:
            raise _unavailable(error) from None

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            faults = await loop.run_in_executor(self._writer, self._write, [job for job, _ in batch])
            for (_, done), fault in zip(batch, faults, strict=True):
                if done.cancelled():
                    continue
                if fault is None:
                    done.set_result(None)
                else:
                    done.set_exception(fault)
        self._flushing = None

    def _write(self, jobs: list[Job]) -> list[Exception | None]:
        """Each job's fault, or None."""
        alike: dict[tuple[Executable, ...], list[Job]] = {}
        for job in jobs:
            alike.setdefault(tuple(statement for statement, _ in job), []).append(job)
        try:
            with self._engine.begin() as connection:
                for statements, group in alike.items():
                    for step, statement in enumerate(statements):
                        connection.execute(statement, [job[step][1] for job in group])
        except IntegrityError:
            # One job's lost race must not fail the others.
            return [Conflict()] if len(jobs) == 1 else [self._write([job])[0] for job in jobs]
        except Exception as error:  # noqa: BLE001 - whatever it is, each caller is owed an answer
            return [_unavailable(error), *(Unavailable() for _ in jobs[1:])]
        return [None] * len(jobs)


def _unavailable(error: Exception) -> Unavailable:
    log.error("The database failed: %s", getattr(error, "orig", None) or type(error).__name__)
    return Unavailable()
