"""Opens the database and brings its schema up to date. All that is particular to SQLite is here."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from server.errors import SetupError

FILE_NAME = "bones.sqlite3"
_BUSY_SECONDS = 2


def open_engine(url: str | None, data_dir: Path, *, create: bool = True) -> Engine:
    path = data_dir / FILE_NAME if url is None else _sqlite_path(url)
    if not create and not path.exists():
        raise SetupError(f"There is no database at {path}. Give the server's own --data or --database.")
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS},
        # An error's text would otherwise quote hands and chain secrets into the log.
        hide_parameters=True,
    )
    event.listen(engine, "connect", _make_durable)
    try:
        if not path.exists():
            # It holds the hands in play and the key that tokens are derived from.
            path.touch(mode=0o600)
        _migrate(engine)
    except OSError as error:
        raise SetupError(f"Can't make the database {path}: {error.strerror}.") from error
    except DBAPIError as error:
        raise SetupError(f"Can't use the database {path}: {error.orig}.") from error
    except CommandError as error:
        raise SetupError(f"The database {path} is from a later Bones. Update Bones to open it.") from error
    return engine


def _sqlite_path(text: str) -> Path:
    """No message quotes the URL, which may hold a password."""
    example = "such as sqlite:///bones.sqlite3"
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise SetupError(f"--database takes a URL, {example}.") from None
    if url.get_backend_name() != "sqlite":
        raise SetupError(
            f"{url.get_backend_name()} isn't supported: --database takes a SQLite URL, {example}."
        )
    if not url.database or url.database == ":memory:" or url.host:
        raise SetupError(f"--database must name a file, {example}.")
    return Path(url.database)


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # FULL syncs the log at each commit, so a move outlives a laptop that loses power.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        # Python's driver begins no transaction for DDL, and a crash would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
