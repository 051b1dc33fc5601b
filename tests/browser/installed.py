"""A Chromium profile that has the app and its bytecode, and nothing stored. It is kept from run to run."""

import hashlib
import itertools
import shutil
import socket
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
from filelock import FileLock
from playwright.sync_api import Playwright

from tests.browser.answers import wait_for_answer
from tests.browser.support import THRIFTY, Device, wait_until_bytecode_kept, wait_until_saved_offline
from tests.server.process import CACHE, LASTING_PORTS, Bones

# Opened once, so that no test has to compile their code and libraries.
_JOBS = ("/match/none", "/table/none", "/online", "/tournaments", "/desk/none", "/history", "/")
# Without its service worker, the app comes from the server. The libraries' bytecode stays.
_UNINSTALL = "async () => { await (await navigator.serviceWorker.getRegistration())?.unregister(); }"
FORGET_STORED_DATA = """() => new Promise((done) => {
  localStorage.clear();
  indexedDB.deleteDatabase("bones").onsuccess = () => done();
})"""


@dataclass(frozen=True)
class Installed:
    """A browser keeps an app by its address, so each server for this profile takes `port`."""

    folder: Path
    port: int

    def profile_for(self, playwright: Playwright, bones: Bones) -> Path:
        # The page names a hash of every other file.
        version = hashlib.sha256(httpx.get(bones.url, trust_env=False).content).hexdigest()[:12]
        profile, unfinished = self.folder / f"profile-{version}", self.folder / "unfinished"
        if not profile.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            if earlier := next(self.folder.glob("profile-*"), None):
                earlier.rename(unfinished)
            with closing(Device(playwright, unfinished, reduced_motion="reduce", **THRIFTY)) as device:
                _install(device, bones, () if earlier else _JOBS)
            assert device.errors == []
            unfinished.rename(profile)
        return profile


def _install(device: Device, bones: Bones, jobs: tuple[str, ...]) -> None:
    def run_beside_the_app(script: str) -> None:
        with device.context.new_page() as page:
            page.goto(f"{bones.url}healthz")
            page.evaluate(script)

    run_beside_the_app(_UNINSTALL)
    with device.open(bones.url) as page:
        wait_until_bytecode_kept(page)
        wait_until_saved_offline(page)
        for route in jobs:
            page.evaluate("(route) => { location.hash = route; }", route)
            wait_for_answer(page)
        if jobs:
            # A new job's code is kept after a pause. What this misses is only compiled again.
            page.wait_for_timeout(2500)
            wait_for_answer(page)
    device.open(bones.url).close()  # The browser keeps compiled scripts from their second use.
    run_beside_the_app(FORGET_STORED_DATA)


@contextmanager
def claim_installed() -> Iterator[Installed]:
    """The first that no other worker or run is using."""
    for number in itertools.count():
        folder = CACHE / f"installed-{number}"
        folder.mkdir(parents=True, exist_ok=True)
        port = LASTING_PORTS[zlib.crc32(bytes(folder)) % len(LASTING_PORTS)]
        # A lock that is taken raises a kind of OSError too.
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            held = FileLock(folder / "lock").acquire(blocking=False)
            break
    with held:
        yield Installed(folder, port)
