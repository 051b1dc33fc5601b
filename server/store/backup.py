"""Writes a snapshot of a database, which servers may be using, to a plain SQLite file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from sqlalchemy import Connection, Engine, MetaData, StaticPool, Table, create_engine, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from server.errors import SetupError
from server.store.checksum import copy_with_checksum
from server.store.engine import cause_of, describe, is_shared, upgrade
from server.store.whole_file import whole_file

CHECKSUMMED = int.from_bytes(b"Bone")
"""In a backup's header, which says that it must end in a checksum."""
_ROWS_PER_BATCH = 2000


def back_up(source: Engine, file: Path, *, replace: bool) -> dict[str, int]:
    """Gives the number of codes of each kind. The source is never migrated: its server may be older."""
    try:
        _check_destination(source, file, replace)
        with _draft() as (copy, pages):
            _copy_rows(source, copy)
            if not is_intact(copy):
                raise SetupError(f"No backup was written, since {describe(source)} is damaged.")
            counts = count_codes(copy)
            _check_destination(source, file, replace)
            with whole_file(file) as written:
                copy_with_checksum(pages, written)
    except OSError as error:
        raise SetupError(f"Can't write {file}: {error.strerror}.") from error
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = str(error) if isinstance(error, sqlite3.Error) else cause_of(error)
        # What follows "with text" is the row that can't be read, which may be a hand.
        cause = cause.partition(" with text ")[0]
        raise SetupError(f"Can't back up {describe(source)} to {file}: {cause}.") from error
    return counts


def has_bones_schema(database: Engine | Connection) -> bool:
    return {"alembic_version", "secrets", "codes"} <= set(inspect(database).get_table_names())


def is_intact(database: sqlite3.Connection) -> bool:
    """Whether its pages and foreign keys are right, and it has the secret that tokens come from."""
    return (
        database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        and not database.execute("PRAGMA foreign_key_check").fetchone()
        and database.execute("SELECT 1 FROM secrets WHERE name = 'tokens'").fetchone() is not None
    )


def count_codes(database: sqlite3.Connection) -> dict[str, int]:
    return dict(database.execute("SELECT kind, count(*) FROM codes GROUP BY kind"))


def rows_of(source: Connection, table: Table) -> Iterator[Sequence[dict[str, object]]]:
    """In batches, so that a league's history never has to fit in memory."""
    with source.execute(select(table).execution_options(yield_per=_ROWS_PER_BATCH)) as result:
        for batch in result.mappings().partitions():
            yield [dict(row) for row in batch]


@contextmanager
def disposing(engine: Engine) -> Iterator[Engine]:
    try:
        yield engine
    finally:
        engine.dispose()


def _check_destination(source: Engine, file: Path, replace: bool) -> None:
    if not is_shared(source):
        own = Path(source.url.database or "").resolve()
        if file.resolve() in (Path(f"{own}{suffix}") for suffix in ("", "-wal", "-shm")):
            raise SetupError(f"{file} belongs to the database itself. Give the backup another name.")
    if file.exists() and not file.is_file():
        raise SetupError(f"{file} is not a file. Give the backup a file's name.")
    if file.exists() and not replace:
        raise SetupError(f"{file} already exists. Give another name, or --replace.")


@contextmanager
def _draft() -> Iterator[tuple[sqlite3.Connection, BinaryIO]]:
    """A new database and its file. That loses its name at once, so that a kill leaves nothing behind."""
    descriptor, name = mkstemp(prefix="bones-backup-")
    try:
        with os.fdopen(descriptor, "rb") as pages, closing(sqlite3.connect(name)) as copy:
            with suppress(PermissionError):  # Windows removes no open file.
                Path(name).unlink()
            copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            copy.execute(f"PRAGMA application_id={CHECKSUMMED}")
            yield copy, pages
    finally:
        Path(name).unlink(missing_ok=True)


def _copy_rows(source: Engine, copy: sqlite3.Connection) -> None:
    """In one read transaction, which holds up no writer. Nothing that was deleted comes along."""
    target = create_engine("sqlite://", creator=lambda: copy, poolclass=StaticPool, hide_parameters=True)
    with source.connect() as reading:
        if is_shared(source):
            reading.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        else:
            # Python's driver begins no transaction for a query.
            reading.exec_driver_sql("BEGIN")
        if not has_bones_schema(reading):
            raise SetupError(f"No Bones server has used {describe(source)}.")
        revision = reading.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
        with target.begin() as writing:
            upgrade(writing, revision, describe(source))
            schema = MetaData()
            schema.reflect(writing)
            for table in schema.sorted_tables:
                writing.execute(table.delete())
                for rows in rows_of(reading, table):
                    writing.execute(table.insert(), rows)
