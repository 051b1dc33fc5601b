"""Puts a backup into a SQLite or PostgreSQL database: all of it, or nothing."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, Engine, Table
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import SQLModel, select, update

from server.errors import SetupError
from server.store import sqlite
from server.store.backup import CHECKSUMMED, count_codes, disposing, has_bones_schema, is_intact, rows_of
from server.store.checksum import has_checksum, matches_checksum
from server.store.engine import cause_of, describe, exclusive_use, is_shared, migrate
from server.store.models import Club, Code

_SQLITE_HEADER = b"SQLite format 3\0"
_SCHEMAS_BEFORE_CHECKSUMS = ("1", "2")
_JSON_COLUMNS = {
    "table_changes": ("events", "turn", "setup"),
    "scores": ("view",),
    "tournament_events": ("event",),
}


@dataclass(frozen=True)
class Backup:
    """A checked copy of a backup, in today's schema."""

    file: Path
    copy: Engine
    counts: dict[str, int]

    def rows(self, table: Table) -> Iterator[Sequence[dict[str, object]]]:
        with _explaining_read_errors(self.file), self.copy.connect() as connection:
            yield from rows_of(connection, table)


@contextmanager
def open_backup(file: Path) -> Iterator[Backup]:
    """The file itself is only read."""
    not_a_backup = SetupError(f"{file} is not a Bones backup.")
    try:
        if file.exists() and not file.is_file():
            raise not_a_backup
        with file.open("rb") as data:
            is_sqlite, is_checked = data.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER, has_checksum(data)
            if not is_sqlite and not is_checked:
                raise not_a_backup
            if is_checked and not matches_checksum(data):
                raise _damaged(file)
    except OSError as error:
        raise SetupError(f"Can't read {file}: {error.strerror}.") from error
    with (
        TemporaryDirectory(prefix="bones-restore-") as folder,
        disposing(sqlite.engine_at(path := Path(folder, "copy"), create=True)) as engine,
    ):
        with _explaining_read_errors(file), closing(sqlite3.connect(path)) as copy:
            with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as original:
                original.backup(copy)
            if not has_bones_schema(engine):
                raise not_a_backup
            if not is_checked:
                _check_without_checksum(file, copy)
            if not is_intact(copy):
                raise _damaged(file)
            migrate(engine, create=False, name=f"the backup {file}")
            counts = count_codes(copy)
        yield Backup(file, engine, counts)


def restore(backup: Backup, target: Engine, *, replace: bool) -> None:
    try:
        with exclusive_use(target):
            migrate(target, create=True)
            with target.begin() as connection:
                # Every row but the secret refers to a code, and without a code no token was issued.
                if not replace and connection.execute(select(Code.code).limit(1)).first():
                    raise SetupError(
                        f"There are games in {describe(target)}. To lose them and restore, add --replace."
                    )
                _delete_all_rows(connection)
                for table in SQLModel.metadata.sorted_tables:
                    for rows in backup.rows(table):
                        connection.execute(table.insert(), rows)
                # So each club's phones learn that the server may lack what they sent.
                connection.execute(update(Club).values(epoch=secrets.token_hex(8), key_is_restored=True))
    except SQLAlchemyError as error:
        raise SetupError(f"Can't restore to {describe(target)}: {cause_of(error)}.") from error


def _check_without_checksum(file: Path, copy: sqlite3.Connection) -> None:
    """Only the first release wrote none. Its file must be as long as it says, and its records must parse."""

    def value(query: str) -> Any:
        return copy.execute(query).fetchone()[0]

    is_first_release = value("SELECT max(version_num) FROM alembic_version") in _SCHEMAS_BEFORE_CHECKSUMS
    is_whole = file.stat().st_size == value("PRAGMA page_count") * value("PRAGMA page_size")
    if not is_first_release or not is_whole or value("PRAGMA application_id") == CHECKSUMMED:
        raise _damaged(
            file, " Its checksum is missing. A server's own database has none: use `bones backup`."
        )
    for (table,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for column in _JSON_COLUMNS.get(table, ()):
            if value(f"SELECT count(*) FROM {table} WHERE {column} NOTNULL AND NOT json_valid({column})"):
                raise _damaged(file)


def _delete_all_rows(connection: Connection) -> None:
    if is_shared(connection.engine):
        # This also locks out readers, so a server that starts now waits, and reads the restored key.
        connection.exec_driver_sql(f"TRUNCATE {', '.join(SQLModel.metadata.tables)}")
    else:
        for table in reversed(SQLModel.metadata.sorted_tables):
            connection.execute(table.delete())


@contextmanager
def _explaining_read_errors(file: Path) -> Iterator[None]:
    """SQLite's own words are left out, since they may quote the row that it can't read."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, UnicodeError) as error:
        if sqlite.is_disk_full(getattr(error, "orig", error)):
            raise SetupError(f"The temporary folder has no room for a copy of {file}. Set TMPDIR.") from error
        raise _damaged(file) from error


def _damaged(file: Path, more: str = "") -> SetupError:
    cause = "it has changed or been cut short since it was written"
    return SetupError(f"The backup {file} is damaged, so nothing was restored: {cause}.{more}")
