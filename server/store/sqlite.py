"""All that is particular to SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import OperationalError

from server.errors import SetupError

_BUSY_SECONDS = 2
# A quota, or a limit on a file's size, comes as a failed write.
_DISK_FULL_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def engine_at(path: Path, *, create: bool, may_be_empty: bool = False) -> Engine:
    if not path.exists():
        if not create:
            raise SetupError(f"There is no database at {path}. Give the server's own --data or --database.")
        _create(path)
    elif path.is_file() and path.stat().st_size <= 1 and not may_be_empty:
        # SQLite would take it for a new one, even with one byte, and throw away the log beside it.
        raise SetupError(
            f"The database {path} is empty: something has erased it. "
            "Put a backup in with `bones restore`, or delete the file to start afresh."
        )
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS},
        hide_parameters=True,
    )
    event.listen(engine, "connect", _make_durable)
    return engine


def begin_migration(connection: Connection) -> None:
    # Python's driver begins no transaction for DDL, and a crash would leave half a schema.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


@contextmanager
def try_exclusive_lock(engine: Engine) -> Iterator[bool]:
    """The lock stays with the engine's one pooled connection, so use one connection at a time."""
    engine.dispose()
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        is_locked = True
    except OperationalError:
        is_locked = False
    try:
        yield is_locked
    finally:
        engine.dispose()


def is_disk_full(error: object) -> bool:
    return getattr(error, "sqlite_errorname", None) in _DISK_FULL_ERRORS


def _create(path: Path) -> None:
    """With its first page, so that an empty file always means an erased one."""
    try:
        # It holds the hands in play and the key that tokens are derived from.
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as connection:
            _make_durable(connection, None)
    except OSError as error:
        raise SetupError(f"Can't make the database {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        if not path.stat().st_size:
            path.unlink()
        raise SetupError(f"Can't make the database {path}: {error}.") from error


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # FULL syncs the log at each commit, so a move outlives a laptop that loses power.
    # On macOS a sync reaches the disk only with fullfsync.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
