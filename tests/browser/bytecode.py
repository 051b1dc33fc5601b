"""The app's zips as a browser keeps them once it has compiled their Python. That is most of a first visit,
so it is done once, and a test that isn't about first visits is given the result."""

import base64
import json
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from filelock import FileLock
from playwright.sync_api import Playwright

from app.screens import SCREENS
from tests.browser.answers import wait_for_answer
from tests.browser.player import go
from tests.browser.support import THRIFTY, Device, wait_until_bytecode_kept
from tests.server.process import CACHE, Bones

_FOLDER = CACHE / "bytecode"
_COMPILING = THRIFTY | {"optimised": True}
# "at" would call another server.
_ROUTES = [*(f"/{name}" for name in SCREENS if name != "at"), "/match/none", "/table/none", "/desk/none"]
_ZIPS = """new Promise((opened) => {
  const request = indexedDB.open("bones-bytecode", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("zips");
  request.onsuccess = () => opened(request.result.transaction("zips", "readwrite").objectStore("zips"));
})"""
_READ = f"""async (url) => {{
  const request = (await {_ZIPS}).get(url);
  await new Promise((read) => (request.onsuccess = read));
  return new Uint8Array(request.result).toBase64();
}}"""
_WRITE = f"""async ([url, text]) => {{
  const store = await {_ZIPS};
  store.put(Uint8Array.fromBase64(text).buffer, url);
  await new Promise((written) => (store.transaction.oncomplete = written));
  store.transaction.db.close();
}}"""


class Bytecode:
    def __init__(self, playwright: Playwright, bones: Bones) -> None:
        self.page = httpx.get(bones.url, trust_env=False, verify=False).text
        folders = json.loads(re.search(r'id="folders"[^>]*>(.*?)</script>', self.page, re.DOTALL)[1])
        names = {"runtime": "pyodide/stdlib.zip", "libraries": "libraries.zip", "app": "app.zip"}
        # Each path holds a hash of its content.
        self._paths = [folders[group] + name for group, name in names.items()]
        with FileLock(CACHE / "bytecode.lock"):
            if not all((_FOLDER / path).exists() for path in self._paths):
                self._compile(playwright, bones)

    def give(self, run, url: str) -> None:
        """To a browser. `run` calls JavaScript in any page of the app at `url`."""
        for path in self._paths:
            if (_FOLDER / path).exists():
                run(_WRITE, [url + path, base64.b64encode((_FOLDER / path).read_bytes()).decode()])

    def put_on(self, site: Path, *, app: bool = True) -> None:
        """In place of a static site's own zips. The probe app has none of the real one's code."""
        for path in self._paths if app else self._paths[:-1]:
            (served,) = site.glob(f"static/**/{Path(path).name}")
            served.write_bytes((_FOLDER / path).read_bytes())

    def _compile(self, playwright: Playwright, bones: Bones) -> None:
        with (
            TemporaryDirectory() as profile,
            closing(Device(playwright, Path(profile), **_COMPILING)) as device,
        ):
            with device.beside(bones.hall_url) as page:
                self.give(page.evaluate, bones.hall_url)
            page = device.open(bones.hall_url)
            wait_until_bytecode_kept(page)
            for route in _ROUTES:
                go(page, route)
                wait_for_answer(page)
            # A new job's code is kept after a pause. What this misses is only compiled again.
            page.wait_for_timeout(2500)
            wait_for_answer(page)
            zips = {
                path: base64.b64decode(page.evaluate(_READ, bones.hall_url + path)) for path in self._paths
            }
        assert device.errors == []
        for path, data in zips.items():
            (_FOLDER / path).parent.mkdir(parents=True, exist_ok=True)
            (_FOLDER / path).write_bytes(data)
