"""The probe app on a plain file server, under a sub-path, as a club would publish Bones."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page

from server.site.build import ROOT, build_site, write_site


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        self.server.requests.append(self.path)

    def send_head(self):
        # This server compares dates to the second, too coarse for two versions published in one test.
        del self.headers["If-Modified-Since"]
        return super().send_head()


class StaticHost:
    def __init__(self, folder: Path) -> None:
        self._source = folder / "source"
        self.site = folder / "www" / "club" / "bones"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder / "www"))
        self.requests = self._server.requests = []
        self.url = f"http://127.0.0.1:{self._server.server_port}/club/bones/"
        self.hall_url = self.url.replace("127.0.0.1", "hall.test")
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def publish(self, version: str = "first") -> None:
        device = self._source / "app" / "device"
        device.mkdir(parents=True, exist_ok=True)
        for package in (device, device.parent):
            (package / "__init__.py").touch()
        for module in ("web_page.py", "indexed_db.py", "transport.py"):
            shutil.copy(ROOT / "app" / "device" / module, device)
        probe = Path(__file__).with_name("probe_app.py").read_text(encoding="utf-8")
        (self._source / "main.py").write_text(probe.replace('"first"', repr(version)), encoding="utf-8")
        write_site(build_site(self._source, deflate=True), self.site)

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


def python(page: Page, expression: str):
    """Evaluate an expression in the probe app, where the device modules' names are in scope."""
    return json.loads(page.workers[-1].evaluate("async (source) => await runPython(source)", expression))
