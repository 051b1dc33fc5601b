"""All that is particular to PostgreSQL, except listening for notifications."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select

from server.errors import SetupError

CHANNEL = "bones"
SERVING_LOCK, _MIGRATING_LOCK = 0x626F6E657301, 0x626F6E657302
"""Advisory locks. Each server shares the first for as long as it listens."""
# A notification holds less than 8,000 bytes.
_PAYLOAD_BYTES = 7_900
# A host that vanishes sends no reset, and these find that out in seconds. The URL may override them.
_DEFAULTS = {
    "application_name": "bones",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# A server that vanishes in mid-commit must not keep its rows locked, nor its place as a listener,
# and until then those rows must not hold up the others.
SESSION_SETTINGS = """
    SELECT set_config('idle_in_transaction_session_timeout', '20s', false),
           set_config('lock_timeout', '1s', false),
           set_config('tcp_keepalives_idle', '10', false),
           set_config('tcp_keepalives_interval', '3', false),
           set_config('tcp_keepalives_count', '3', false),
           set_config('default_transaction_isolation', 'read committed', false),
           set_config('synchronous_commit', replace(asked, 'off', 'on'), false)
    FROM current_setting('synchronous_commit') AS asked
"""


def engine_at(url: URL) -> Engine:
    if find_spec("psycopg") is None:
        raise SetupError("This copy of Bones has no PostgreSQL driver. Leave out --database, to use SQLite.")
    query = {**_DEFAULTS, **url.query, "client_encoding": "utf8"}
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query=query), pool_pre_ping=True, hide_parameters=True
    )
    event.listen(engine, "connect", _set_up_session)
    return engine


def begin_migration(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding != "UTF8":
        raise SetupError(f"The database's encoding is {encoding}. Names need one made with ENCODING 'UTF8'.")
    # Of two servers that start at once, the second waits here, and then finds the work done.
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATING_LOCK)))


@contextmanager
def try_exclusive_lock(engine: Engine) -> Iterator[bool]:
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        try:
            yield bool(connection.scalar(select(func.pg_try_advisory_lock(SERVING_LOCK))))
        finally:
            # Closing it frees the lock, where going back to the pool would not.
            connection.invalidate()


def notify(connection: Connection, sender: str, lines: Iterable[str]) -> None:
    """The lines, which are ASCII, reach each listener if and when the transaction commits."""
    payloads = [sender]
    for line in lines:
        if len(payloads[-1]) + len(line) > _PAYLOAD_BYTES:
            payloads.append(sender)
        payloads[-1] += f"\n{line}"
    for payload in payloads:
        connection.execute(select(func.pg_notify(CHANNEL, payload)))


def is_disk_full(error: object) -> bool:
    return getattr(error, "sqlstate", None) == "53100"


def is_deadlock(error: object) -> bool:
    return getattr(error, "sqlstate", None) == "40P01"


def is_lock_timeout(error: object) -> bool:
    return getattr(error, "sqlstate", None) == "55P03"


def _set_up_session(connection: Any, _record: object) -> None:
    connection.execute(SESSION_SETTINGS)
    connection.commit()
