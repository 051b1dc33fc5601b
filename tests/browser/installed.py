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

from filelock import FileLock
from playwright.sync_api import Playwright

from tests.browser.bytecode import Bytecode
from tests.browser.support import THRIFTY, Device, wait_until_saved_offline
from tests.server.process import CACHE, LASTING_PORTS, Bones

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
        bytecode = Bytecode(playwright, bones)
        # The page names a hash of every other file.
        profile = self.folder / f"profile-{hashlib.sha256(bytecode.page.encode()).hexdigest()[:12]}"
        if not profile.exists():
            for earlier in self.folder.glob("profile-*"):
                shutil.rmtree(earlier)
            unfinished = self.folder / "profile-unfinished"
            with closing(Device(playwright, unfinished, reduced_motion="reduce", **THRIFTY)) as device:
                _install(device, bones, bytecode)
            assert device.errors == []
            unfinished.rename(profile)
        return profile


def _install(device: Device, bones: Bones, bytecode: Bytecode) -> None:
    for url in (bones.url, bones.hall_url):
        with device.beside(url) as page:
            bytecode.give(page.evaluate, url)
    for _visit in range(2):  # The browser keeps compiled scripts from their second use.
        with device.open(bones.url) as page:
            wait_until_saved_offline(page)
    with device.beside(bones.url) as page:
        page.evaluate(FORGET_STORED_DATA)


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
