"""The fast path for moves: commits that wait together share one transaction, and so one sync of the disk."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Executable
from sqlmodel import Session

from server.store.database import Database, Notification
from server.store.errors import Conflict, LockTimeoutError


class _Commit(NamedTuple):
    parameters: Sequence[Mapping[str, object]]
    notification: Notification
    done: asyncio.Future[None]


class BatchWriter:
    """Each commit runs the same statements with its own parameters, and makes no model instances."""

    def __init__(self, database: Database, *statements: Executable) -> None:
        self._database, self._statements = database, statements
        self._waiting: list[_Commit] = []
        self._writing: asyncio.Task[None] | None = None

    async def commit(self, *parameters: Mapping[str, object], notification: Notification) -> None:
        """Takes a mapping for each statement. Returns and raises as `Database.commit` does."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Commit(parameters, notification, done))
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_waiting())
        await done

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            # Servers that lock rows in the same order don't deadlock.
            await self._write(sorted(batch, key=lambda commit: commit.notification.code))
        self._writing = None

    async def _write(self, batch: list[_Commit]) -> None:
        def execute(session: Session) -> None:
            for index, statement in enumerate(self._statements):
                session.connection().execute(statement, [commit.parameters[index] for commit in batch])

        try:
            await self._database.commit_with(execute, [commit.notification for commit in batch])
        except Exception as error:  # noqa: BLE001 - it goes to each caller
            if isinstance(error, Conflict | LockTimeoutError) and len(batch) > 1:
                # One commit's failure must not fail the others.
                await self._write(batch[: len(batch) // 2])
                await self._write(batch[len(batch) // 2 :])
            for commit in batch:
                if not commit.done.done():
                    commit.done.set_exception(error)
        else:
            for commit in batch:
                if not commit.done.done():
                    commit.done.set_result(None)
