"""Download size, reopening time and tap time, beside a one-button Flet app. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.web_app`. Exits 1 if a target is missed.
"""

import argparse
import itertools
import json
import socket
import statistics
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import uvicorn
from playwright.sync_api import Page, Playwright, sync_playwright
from starlette.applications import Starlette

from core.formats.record_json import dumps
from server.application import create_app
from server.settings import Settings
from server.webapp.compression import pack_site
from server.webapp.serving import site_routes
from server.webapp.site import ROOT
from tests.benchmarks.baseline import build_baseline
from tests.benchmarks.long_line import long_line
from tests.browser.player import put_in_storage, showing
from tests.browser.support import Device, wait_until_bytecode_kept, wait_until_saved_offline

CACHE = ROOT / ".pytest_cache" / "bones"
STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
WARM_UP_TAPS = 4
# Long enough for a ripple to end, so that no tap is timed behind another's frames.
BETWEEN_TAPS_MS = 900


class CountingServer:
    """Serves an ASGI app on loopback, and counts the bytes of its response headers and bodies."""

    def __init__(self, app) -> None:
        self.sent = 0
        self._app = app
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server = uvicorn.Server(uvicorn.Config(self._serve, interface="asgi3", log_level="warning"))
        threading.Thread(target=server.run, args=[[listener]], daemon=True).start()

    async def _serve(self, scope, receive, send) -> None:
        async def count(message) -> None:
            self.sent += len(message.get("body", b""))
            self.sent += sum(len(name) + len(value) + 4 for name, value in message.get("headers", ()))
            await send(message)

        await self._app(scope, receive, count)


class Subject:
    """One app, installed on a device of its own."""

    def __init__(self, device: Device, url: str, first_button: str) -> None:
        self.device = device
        self.url = url
        self.first_button = first_button
        self.reopenings: list[float] = []

    def open(self) -> tuple[Page, float]:
        page = self.device.context.new_page()
        page.add_init_script(f"globalThis.FIRST_BUTTON = {json.dumps(self.first_button)};\n{STOPWATCH}")
        # Let the browser finish its own start.
        page.wait_for_timeout(1500)
        page.goto(self.url, wait_until="commit")
        return page, page.evaluate("usable")

    def install(self) -> None:
        page, _ = self.open()
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.wait_for_timeout(5000)
        self.device.restart(offline=True)

    def reopen(self) -> None:
        self.reopenings.append(self.open()[1])
        self.device.restart(offline=True)

    def tap(self, prepare: Callable[[Page], tuple[dict, list[str]]], count: int) -> list[float]:
        page, _ = self.open()
        readout, names = prepare(page)
        page.wait_for_timeout(4000)
        keys = [page.get_by_role("button", name=name, exact=True).bounding_box() for name in names]
        page.evaluate("(box) => watch(box)", {side: round(length) for side, length in readout.items()})
        for index, key in enumerate(itertools.islice(itertools.cycle(keys), WARM_UP_TAPS + count)):
            if index == WARM_UP_TAPS:
                page.evaluate("taps.length = 0")
            page.touchscreen.tap(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
            page.wait_for_timeout(BETWEEN_TAPS_MS)
        taps = page.evaluate("taps")
        assert len(taps) == count, f"{len(taps)} of {count} taps changed the number"
        self.device.restart(offline=True)
        return taps


def baseline_keys(page: Page) -> tuple[dict, list[str]]:
    top = page.get_by_role("button", name="Add one").bounding_box()["y"]
    return {"x": 0, "y": 0, "width": 200, "height": top - 12}, ["Add one"]


def bones_keys(page: Page) -> tuple[dict, list[str]]:
    for name in ("Keep score", "Start", "We won", "4"):
        page.get_by_role("button", name=name, exact=True).tap()
        page.wait_for_timeout(1000)
    top = page.get_by_role("button", name="1", exact=True).bounding_box()["y"]
    return {"x": 0, "y": 60, "width": 390, "height": min(top - 72, 200)}, ["7", "Delete"]


def tile_keys(page: Page) -> tuple[dict, list[str]]:
    """Each tap on the tile is followed by Undo, before the slow bot has answered."""
    record, tile = long_line()
    put_in_storage(page, {"match/long": dumps(record), "settings": json.dumps({"bot_pace": "slow"})})
    page.evaluate("location.hash = '/table/long'; document.dispatchEvent(new Event('visibilitychange'))")
    return showing(page, "Your turn").bounding_box(), [tile, "Undo"]


def first_visit(
    playwright: Playwright, profile: Path, server: CountingServer, host: str
) -> tuple[float, int]:
    """Megabytes sent to a new device, and how many requests it made to other hosts."""
    url = server.url.replace("127.0.0.1", host)
    device = Device(playwright, profile)
    requests: list[str] = []
    device.context.on("request", lambda request: requests.append(request.url))
    server.sent = 0
    page = device.open(url)
    wait_until_bytecode_kept(page)
    if host == "127.0.0.1":
        wait_until_saved_offline(page)
    page.wait_for_timeout(2000)
    device.close()
    return server.sent / 1e6, sum(not request.startswith((url, "blob:", "data:")) for request in requests)


def compare(what: str, ours: list[float], baseline: list[float], limit: float) -> bool:
    for name, times in (("Bones", ours), ("baseline", baseline)):
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        spread = f"p95 {p95:.0f}, range {min(times):.0f} to {max(times):.0f}, n = {len(times)}"
        print(f"{what}, {name}: median {statistics.median(times):.0f} ms ({spread})")
    ratio = statistics.median(ours) / statistics.median(baseline)
    print(f"{what}: {ratio:.2f} of the baseline (target: at most {limit})", flush=True)
    return ratio <= limit


def measure(playwright: Playwright, folder: Path, parts: list[str], rounds: int) -> bool:
    server = CountingServer(create_app(Settings(data_dir=folder, cache_dir=CACHE)))
    met = []
    if "size" in parts:
        for label, host in (("localhost", "127.0.0.1"), ("plain HTTP", "hall.test")):
            megabytes, outside = first_visit(playwright, folder / host, server, host)
            print(f"First visit, {label}: {megabytes:.2f} MB, {outside} requests to other hosts", flush=True)
            met.append(outside == 0 and (megabytes <= 12 or label != "localhost"))
    if parts == ["size"]:
        return all(met)

    plain = Starlette(routes=site_routes(pack_site(build_baseline(folder / "plain"), CACHE / "compressed")))
    baseline = Subject(Device(playwright, folder / "baseline"), CountingServer(plain).url, "Add one")
    bones = Subject(Device(playwright, folder / "bones"), server.url, "Keep score")
    baseline.install()
    bones.install()
    # The two take turns, so that other work on the machine slows both alike.
    if "reopen" in parts:
        for _ in range(rounds):
            baseline.reopen()
            bones.reopen()
        met.append(compare("Reopening", bones.reopenings, baseline.reopenings, 0.55))
    if "tap" in parts:
        plain_taps, key_taps, tile_taps = [], [], []
        for _ in range(2):
            plain_taps += baseline.tap(baseline_keys, 4 * rounds)
            key_taps += bones.tap(bones_keys, 4 * rounds)
            tile_taps += bones.tap(tile_keys, 8 * rounds)[::2]
        met.append(compare("Keypad tap", key_taps, plain_taps, 1.5))
        met.append(compare("Tile tap", tile_taps, plain_taps, 2))
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["size", "reopen", "tap"])
    parser.add_argument("--rounds", type=int, default=5, help="at least 2")
    options = parser.parse_args()
    chosen = [options.only] if options.only else ["size", "reopen", "tap"]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as running:
        sys.exit(0 if measure(running, Path(scratch), chosen, max(options.rounds, 2)) else 1)
