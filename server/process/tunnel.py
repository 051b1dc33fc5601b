"""A Cloudflare quick tunnel. All that is known of it comes from its metrics port, since its log misleads."""

import asyncio
import logging
import re
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

import httpx

from server.process import cloudflared
from server.process.children import child_process
from server.process.settings import ServerSettings

_HOSTNAME = re.compile(r"[A-Za-z0-9.:-]{1,260}")
_POLL_SECONDS = 0.5
_CONNECT_SECONDS = 30
# A short break mends at the same address. After a long one cloudflared would try for ever, in vain.
_RECONNECT_SECONDS = 60
# Cloudflare refuses whoever asks for tunnels too often.
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 60

log = logging.getLogger(__name__)


class TunnelState(StrEnum):
    OFF = "off"
    MISSING = "missing"
    FETCHING = "fetching"
    CONNECTING = "connecting"
    READY = "ready"
    PAUSED = "paused"
    """Between one cloudflared and the next."""


class Trouble(StrEnum):
    CANT_RUN = "cant_run"
    NO_ADDRESS = "no_address"
    """It ended before it connected, as it does at once with no internet."""
    BLOCKED = "blocked"
    """It ran, and never connected."""
    DROPPED = "dropped"
    ENDED = "ended"


class Tunnel:
    def __init__(self, settings: ServerSettings, on_change: Callable[[], None]) -> None:
        self.state = TunnelState.OFF
        self.hostname: str | None = None
        """Only while it is ready."""
        self.trouble: Trouble | None = None
        self.why_replaced: Trouble | None = None
        """What became of an earlier address, which guests may still have."""
        self.fetched_megabytes = 0
        self.fetch_failure: cloudflared.Failure | None = None
        self._settings, self._on_change = settings, on_change
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self.state in (TunnelState.CONNECTING, TunnelState.READY)

    @property
    def url(self) -> str | None:
        return self.hostname and f"https://{self.hostname}"

    def start(self) -> None:
        """Cuts a pause short."""
        if not self.is_running and self.state is not TunnelState.FETCHING:
            if self._task is not None:
                self._task.cancel()
            self._begin()

    def fetch_and_start(self, name: str) -> None:
        if self.state is TunnelState.MISSING:
            self.fetched_megabytes, self.fetch_failure = 0, None
            self._set(TunnelState.FETCHING)
            self._task = asyncio.create_task(self._fetch(name))

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        self.why_replaced = self.fetch_failure = None
        self._set(TunnelState.OFF)

    def _begin(self) -> None:
        if program := cloudflared.find(self._settings.data_dir):
            self._set(TunnelState.CONNECTING)
            self._task = asyncio.create_task(self._keep_up(program))
        else:
            self._set(TunnelState.MISSING)

    async def _fetch(self, name: str) -> None:
        def count(megabytes: int) -> None:
            self.fetched_megabytes = megabytes

        try:
            await cloudflared.fetch(name, self._settings.data_dir, count)
        except cloudflared.FetchError as error:
            self.fetch_failure = error.failure
        self._begin()

    async def _keep_up(self, program: str) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while True:
            trouble = await self._run(program)
            if trouble in (Trouble.DROPPED, Trouble.ENDED):
                self.why_replaced, pause = trouble, _FIRST_PAUSE_SECONDS
            self._set(TunnelState.PAUSED, trouble)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
            self._set(TunnelState.CONNECTING, trouble)

    async def _run(self, program: str) -> Trouble:
        try:
            metrics = _free_address()
            # A user's own config file would stop a quick tunnel.
            config = self._settings.data_dir / "cloudflared-empty.yml"
            config.write_bytes(b"")
            command = [program, "tunnel", "--url", self._settings.local_url.rstrip("/"), "--metrics", metrics]
            command += ["--no-autoupdate", "--protocol", "auto", "--config", str(config)]
            with child_process(command) as child:
                return await self._watch(metrics, lambda: child.poll() is None)
        except OSError as error:
            log.warning("cloudflared can't be run: %s", error.strerror)
            return Trouble.CANT_RUN

    async def _watch(self, metrics: str, is_alive: Callable[[], bool]) -> Trouble:
        overdue, was_ready = time.monotonic() + _CONNECT_SECONDS, False
        async with httpx.AsyncClient(base_url=f"http://{metrics}", trust_env=False) as client:
            while True:
                hostname = await _ready_hostname(client)
                if not is_alive():
                    return Trouble.ENDED if was_ready else Trouble.NO_ADDRESS
                if hostname:
                    overdue, was_ready = time.monotonic() + _RECONNECT_SECONDS, True
                    self._set(TunnelState.READY, hostname=hostname)
                elif time.monotonic() > overdue:
                    return Trouble.DROPPED if was_ready else Trouble.BLOCKED
                elif was_ready:
                    self._set(TunnelState.CONNECTING, Trouble.DROPPED)
                await asyncio.sleep(_POLL_SECONDS)

    def _set(self, state: TunnelState, trouble: Trouble | None = None, hostname: str | None = None) -> None:
        # One more try that fails in the same way is no news.
        is_news = trouble != self.trouble if trouble else (state, hostname) != (self.state, self.hostname)
        self.state, self.trouble, self.hostname = state, trouble, hostname
        if is_news:
            self._on_change()


async def _ready_hostname(metrics: httpx.AsyncClient) -> str | None:
    with suppress(httpx.HTTPError, ValueError, LookupError, TypeError):
        (await metrics.get("/ready")).raise_for_status()
        if found := _HOSTNAME.fullmatch((await metrics.get("/quicktunnel")).json()["hostname"]):
            return found[0]
    return None


def _free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"
