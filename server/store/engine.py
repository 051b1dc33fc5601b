"""Opens the database that a URL names, and brings its schema up to date.

No message quotes the URL, which may hold a password, and no error quotes a statement's values, which may
be hands and chain secrets.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from server.errors import SetupError
from server.store import postgres, sqlite

FILE_NAME = "bones.sqlite3"
_EXAMPLES = "such as sqlite:///bones.sqlite3 or postgresql://user:password@host/bones"


def engine_for(url: str | None, data_dir: Path, *, create: bool, may_be_empty: bool = False) -> Engine:
    """Leaves the schema as it is."""
    if file := sqlite_file(url, data_dir):
        return sqlite.engine_at(file, create=create, may_be_empty=may_be_empty)
    return postgres.engine_at(_read_url(url or ""))


def sqlite_file(url: str | None, data_dir: Path) -> Path | None:
    """None for PostgreSQL."""
    if url is None:
        return data_dir / FILE_NAME
    parsed = _read_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def open_engine(url: str | None, data_dir: Path, *, create: bool = True) -> Engine:
    """Brings the schema up to date."""
    engine = engine_for(url, data_dir, create=create)
    try:
        migrate(engine, create=create)
    except BaseException:
        engine.dispose()
        raise
    return engine


def is_shared(engine: Engine) -> bool:
    """Whether other servers may be using it too."""
    return engine.dialect.name == "postgresql"


def cause_of(error: Exception) -> str:
    """One line that is safe to show. PostgreSQL quotes a row's values in its later lines."""
    cause = error.orig if isinstance(error, DBAPIError) else None
    return str(cause or "").strip().partition("\n")[0].rstrip(".") or type(error).__name__


@contextmanager
def exclusive_use(engine: Engine) -> Iterator[None]:
    """Refuses a database that a server is using."""
    with (
        postgres.try_exclusive_lock(engine)
        if is_shared(engine)
        else sqlite.try_exclusive_lock(engine) as is_locked
    ):
        if not is_locked:
            raise SetupError(f"A server is using {describe(engine)}. Stop it first.")
        yield


def _read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise SetupError(f"--database takes a URL, {_EXAMPLES}.") from None
    backend = url.get_backend_name()
    if backend not in ("sqlite", "postgres", "postgresql"):
        raise SetupError(f"{backend} isn't supported: --database takes a URL {_EXAMPLES}.")
    if backend == "sqlite" and (not url.database or url.database == ":memory:" or url.host):
        raise SetupError(f"--database must name a file, {_EXAMPLES}.")
    # What follows the password's own @ would be taken for the host, and quoted in the error.
    if "@" in (url.host or "") or (backend != "sqlite" and "@" in (url.database or "")):
        raise SetupError("In the password of --database, write @ as %40 and / as %2F.")
    return url


def describe(engine: Engine) -> str:
    """The database's name in a message."""
    return "the PostgreSQL database" if is_shared(engine) else f"the database {engine.url.database}"


def migrate(engine: Engine, *, create: bool, name: str = "") -> None:
    name = name or describe(engine)
    try:
        with engine.begin() as connection:
            (postgres.begin_migration if is_shared(engine) else sqlite.begin_migration)(connection)
            if not create and not inspect(connection).has_table("secrets"):
                raise SetupError(f"No Bones server has used {name}.")
            upgrade(connection, "head", name)
    except DBAPIError as error:
        raise SetupError(f"Can't use {name}: {cause_of(error)}.") from error


def upgrade(connection: Connection, revision: str, name: str) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    config.attributes["connection"] = connection
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise SetupError(f"A later Bones wrote {name}. Update Bones to open it.") from error
