"""A Cloudflare quick tunnel. All that is known of it comes from its metrics port, since its log misleads."""

import asyncio
import logging
import os
import re
import shutil
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

import httpx

from server.process.children import child_process
from server.process.settings import ServerSettings

DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest"
INSTALL_COMMAND = {
    "win32": "winget install Cloudflare.cloudflared",
    "darwin": "brew install cloudflared",
}.get(sys.platform)
# A double-clicked Bones has neither Homebrew's path, nor that of a program installed since it started.
_USUAL_FOLDERS = {
    "win32": [r"%ProgramFiles(x86)%\cloudflared", r"%LOCALAPPDATA%\Microsoft\WinGet\Links"],
    "darwin": ["/opt/homebrew/bin", "/usr/local/bin"],
}.get(sys.platform, [])
_HOSTNAME = re.compile(r"[A-Za-z0-9.:-]{1,260}")
_POLL_SECONDS = 0.5
_CONNECT_SECONDS = 30

log = logging.getLogger(__name__)


class TunnelState(StrEnum):
    OFF = "off"
    MISSING = "missing"
    STARTING = "starting"
    READY = "ready"
    NO_CONNECTION = "no_connection"
    """It runs and keeps trying."""
    ENDED = "ended"


class Tunnel:
    def __init__(self, settings: ServerSettings, on_change: Callable[[], None]) -> None:
        self.state = TunnelState.OFF
        self.hostname: str | None = None
        """Only while it is ready."""
        self._settings, self._on_change = settings, on_change
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self.state in (TunnelState.STARTING, TunnelState.READY, TunnelState.NO_CONNECTION)

    @property
    def url(self) -> str | None:
        return self.hostname and f"https://{self.hostname}"

    def start(self) -> None:
        if self.is_running:
            return
        path = os.pathsep.join([*os.get_exec_path(), *map(os.path.expandvars, _USUAL_FOLDERS)])
        if program := shutil.which(os.environ.get("BONES_CLOUDFLARED") or "cloudflared", path=path):
            self._set(TunnelState.STARTING)
            self._task = asyncio.create_task(self._run(program))
        else:
            self._set(TunnelState.MISSING)

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._set(TunnelState.OFF)

    async def _run(self, program: str) -> None:
        try:
            metrics = _free_address()
            # A user's own config file would stop a quick tunnel.
            config = self._settings.data_dir / "cloudflared-empty.yml"
            config.write_bytes(b"")
            command = [program, "tunnel", "--url", self._settings.local_url.rstrip("/"), "--metrics", metrics]
            command += ["--no-autoupdate", "--protocol", "auto", "--config", str(config)]
            with child_process(command) as child:
                await self._watch(metrics, lambda: child.poll() is None)
            log.warning("cloudflared ended with status %d", child.returncode)
        except OSError as error:
            log.warning("cloudflared can't be run: %s", error.strerror)
        self._set(TunnelState.ENDED)

    async def _watch(self, metrics: str, is_alive: Callable[[], bool]) -> None:
        overdue = time.monotonic() + _CONNECT_SECONDS
        async with httpx.AsyncClient(base_url=f"http://{metrics}", trust_env=False) as client:
            while is_alive():
                if hostname := await _ready_hostname(client):
                    self._set(TunnelState.READY, hostname)
                elif is_alive() and (self.state is TunnelState.READY or time.monotonic() > overdue):
                    self._set(TunnelState.NO_CONNECTION)
                await asyncio.sleep(_POLL_SECONDS)

    def _set(self, state: TunnelState, hostname: str | None = None) -> None:
        if (state, hostname) != (self.state, self.hostname):
            self.state, self.hostname = state, hostname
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
