"""Writes a snapshot of a database, which servers may be using, to a plain SQLite file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Engine, MetaData, Table, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from server.errors import SetupError
from server.store import sqlite
from server.store.engine import cause_of, describe, is_shared, migrate

_ROWS_PER_BATCH = 2000


def back_up(source: Engine, file: Path, *, replace: bool) -> dict[str, int]:
    """Gives the number of codes of each kind. The source is never migrated: its server may be older."""
    try:
        _check_destination(source, file, replace)
        # Beside the file, so that the last step is a rename.
        with TemporaryDirectory(prefix=".bones-backup-", dir=file.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            _take_snapshot(source, draft)
            with closing(sqlite3.connect(draft)) as copy:
                # One file, which opens even in a folder that can't be written to.
                copy.execute("PRAGMA journal_mode=DELETE")
                if not is_intact(copy):
                    raise SetupError(f"No backup was written, since {describe(source)} is damaged.")
                counts = count_codes(copy)
            _check_destination(source, file, replace)
            _sync_and_rename(draft, file)
    except OSError as error:
        raise SetupError(f"Can't write {file}: {error.strerror}.") from error
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = error if isinstance(error, sqlite3.Error) else cause_of(error)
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


def _take_snapshot(source: Engine, draft: Path) -> None:
    with source.connect() as connection:
        if is_shared(source):
            connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        if not has_bones_schema(connection):
            raise SetupError(f"No Bones server has used {describe(source)}.")
        if isinstance(driver := connection.connection.driver_connection, sqlite3.Connection):
            with closing(sqlite3.connect(draft)) as copy:
                # In one step, and so in one read transaction, which holds up no writer.
                driver.backup(copy)
        else:
            _copy_rows(connection, draft)


def _copy_rows(source: Connection, draft: Path) -> None:
    revision = source.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
    with disposing(sqlite.engine_at(draft, create=False)) as engine:
        migrate(engine, create=True, revision=revision, name=describe(source.engine))
        schema = MetaData()
        schema.reflect(engine)
        with engine.begin() as copy:
            for table in schema.sorted_tables:
                copy.execute(table.delete())
                for rows in rows_of(source, table):
                    copy.execute(table.insert(), rows)


def _sync_and_rename(draft: Path, file: Path) -> None:
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
