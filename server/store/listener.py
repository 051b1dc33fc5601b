"""One PostgreSQL connection that waits for the other servers' notifications, on a thread of its own.

A thread, since psycopg's asynchronous connections don't run on the event loop that Windows gives.
"""

import logging
import threading
from collections.abc import Callable
from typing import Any

from sqlalchemy import Engine

from server.store.postgres import CHANNEL, SERVING_LOCK, SESSION_SETTINGS

_WAIT_SECONDS = 0.25
_WAITS_BETWEEN_PINGS = 20
_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Listener:
    def __init__(
        self, engine: Engine, on_connect: Callable[[], object], on_payload: Callable[[str], object]
    ) -> None:
        """Both are called on the listener's thread. Payloads from before `on_connect` may be missed."""
        _, self._arguments = engine.dialect.create_connect_args(engine.url)
        self._on_connect, self._on_payload = on_connect, on_payload
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="bones-listener", daemon=True)
        self._was_lost = False

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(4 * _WAIT_SECONDS)

    def _run(self) -> None:
        # Here, so that a server on SQLite starts without it.
        import psycopg

        while not self._stopping.is_set():
            try:
                with psycopg.connect(**self._arguments, autocommit=True) as connection:
                    self._listen(connection)
            except psycopg.Error:
                if not self._was_lost:
                    log.warning("Lost touch with the other servers. Reconnecting")
                self._was_lost = True
                self._stopping.wait(_RETRY_SECONDS)

    def _listen(self, connection: Any) -> None:
        connection.execute(SESSION_SETTINGS)
        connection.execute("SELECT pg_advisory_lock_shared(%s)", [SERVING_LOCK])
        connection.execute(f"LISTEN {CHANNEL}")
        if self._was_lost:
            log.info("In touch with the other servers again")
        self._was_lost = False
        self._on_connect()
        while True:
            for _wait in range(_WAITS_BETWEEN_PINGS):
                for notification in connection.notifies(timeout=_WAIT_SECONDS):
                    if not self._stopping.is_set():
                        self._on_payload(notification.payload)
                if self._stopping.is_set():
                    return
            # A connection that a firewall has dropped looks just like a quiet one, until it is used.
            connection.execute("SELECT 1")
