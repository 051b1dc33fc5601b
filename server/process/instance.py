"""One server at a time on a SQLite file, since each keeps tables and keys in memory."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from server.errors import SetupError
from server.process.settings import ServerSettings

# Longer than a server takes to stop.
_WAIT_SECONDS = 10


@dataclass(frozen=True)
class Instance:
    url: str
    data_dir: str
    pid: int

    @staticmethod
    def of(settings: ServerSettings) -> "Instance":
        return Instance(settings.local_url, str(settings.data_dir.resolve()), os.getpid())


class AlreadyRunningError(SetupError):
    def __init__(self, database: Path, first: Instance) -> None:
        super().__init__(
            f"Bones is already running on {database}, at {first.url} (process {first.pid}). "
            "Use that one, stop it first, or choose another --data."
        )
        self.first = first


@contextmanager
def sole_use(database: Path, settings: ServerSettings) -> Iterator[Callable[[], None]]:
    """Gives what to call on beginning to stop, so that the next start waits and isn't refused.

    The system frees the lock however the process ends.
    """
    database = database.resolve()
    if not database.parent.is_dir():
        raise SetupError(f"Can't make the database {database}: there is no such folder.")
    lock, note = FileLock(f"{database}.lock"), Path(f"{database}.server")
    try:
        _acquire(lock, note, database)
        note.write_text(json.dumps(asdict(Instance.of(settings))), encoding="utf-8")
    except OSError as error:
        raise SetupError(f"Can't write beside {database}: {error.strerror}.") from error
    remove_note = partial(_remove, note)
    try:
        yield remove_note
    finally:
        remove_note()
        lock.release()


def _acquire(lock: FileLock, note: Path, database: Path) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire(timeout=0.1)
            return
        with suppress(OSError, ValueError, TypeError):
            raise AlreadyRunningError(database, Instance(**json.loads(note.read_bytes())))
    raise SetupError(f"Another Bones is using {database}. Stop it first, or choose another --data.")


def _remove(note: Path) -> None:
    with suppress(OSError):
        note.unlink()
