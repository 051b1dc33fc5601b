"""Uvicorn as Bones runs it: which proxies it trusts, where it listens, and how it stops."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.server import HANDLED_SIGNALS

from server.errors import SetupError
from server.process.listening import UVICORN_LOOP, listen
from server.process.settings import ServerSettings

# Longer than a slow turn, and than the 60 s for which a proxy keeps an idle connection to us.
KEEP_ALIVE_SECONDS = 75
GRACE_SECONDS = 3
# Docker kills what hasn't stopped in 10 s.
_CANCEL_SECONDS, _EXIT_SECONDS = 7, 9

log = logging.getLogger(__name__)


class WebServer(uvicorn.Server):
    def __init__(
        self,
        app: ASGIApp,
        settings: ServerSettings,
        on_ready: Callable[[], None],
        on_stopping: Callable[[], None],
    ) -> None:
        config = uvicorn.Config(
            app,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
            loop=UVICORN_LOOP,
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(settings.trusted_proxies),
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_CANCEL_SECONDS,
        )
        super().__init__(config)
        self._on_ready, self._on_stopping = on_ready, on_stopping
        self._host, self._port = settings.host, settings.port

    def run_until_stopped(self, listener: socket.socket) -> None:
        # Uvicorn raises the signal again once it has stopped, which the usual handlers make a failure.
        for each in HANDLED_SIGNALS:
            signal.signal(each, self.handle_exit)
        # With Python's own settings, collecting garbage takes a fifth of a busy server's time.
        gc.freeze()
        gc.set_threshold(50_000)
        self.run(sockets=[listener])
        log.info("Stopped")

    async def listen_on(self, host: str) -> None:
        """Moves between 127.0.0.1 and 0.0.0.0. Moving back ends the connections to any other address."""
        # Windows won't bind a port again while a connection to its widest listener lasts, so that one stays.
        if not (sys.platform == "win32" and self._host == "0.0.0.0"):
            self.servers.pop().close()
            try:
                await self._add_listener(host)
            except OSError as error:
                await self._add_listener(self._host)
                raise SetupError(f"Can't listen on {host}, port {self._port}: {error.strerror}.") from error
            self._host = host
        for connection in list(self.server_state.connections):
            if host not in ("0.0.0.0", connection.transport.get_extra_info("sockname", ("",))[0]):
                connection.transport.abort()

    async def _add_listener(self, host: str) -> None:
        config, loop = self.config, asyncio.get_running_loop()
        protocol: Callable[..., asyncio.Protocol] = config.http_protocol_class
        new_connection = partial(protocol, config, self.server_state, self.lifespan.state)
        listener = listen(host, self._port)
        self.servers.append(await loop.create_server(new_connection, sock=listener, backlog=config.backlog))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping. Open connections: %d", len(self.server_state.connections))
        self._on_stopping()
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._drop_connections)
        exit_timer = threading.Timer(_EXIT_SECONDS, _exit_now)
        exit_timer.daemon = True
        exit_timer.start()
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        """Their requests then end as they do when a phone hangs up, and a commit under way still finishes."""
        if stalled := list(self.server_state.connections):
            log.warning(
                "Dropping connections that are still open after %d s: %d", GRACE_SECONDS, len(stalled)
            )
            for connection in stalled:
                connection.transport.abort()


def _exit_now() -> None:
    """Python would wait for ever on a thread that is stuck in the database. Nothing acknowledged is lost."""
    log.error("Stopped without waiting for the database, which doesn't answer")
    os._exit(1)
