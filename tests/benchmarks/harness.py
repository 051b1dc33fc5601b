"""What the browser benchmarks share: a server, an installed app, and the rows of docs/benchmarks.md."""

import json
import socket
import statistics
import threading
from collections.abc import Callable
from pathlib import Path

import uvicorn
from playwright.sync_api import Page

from server.site.build import ROOT
from tests.browser.player import button, put_in_storage
from tests.browser.support import PHONE, Device

CACHE = ROOT / ".pytest_cache" / "bones"
STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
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

    def open(self, then: str = "") -> tuple[Page, float]:
        page = self.device.context.new_page()
        page.add_init_script(f"globalThis.FIRST_BUTTON = {json.dumps(self.first_button)};\n{STOPWATCH}{then}")
        # Let the browser finish its own start.
        page.wait_for_timeout(1500)
        page.goto(self.url, wait_until="commit")
        return page, page.evaluate("usable")

    def install(self, stored: dict[str, str] | None = None) -> None:
        page, _ = self.open()
        if stored:
            put_in_storage(page, stored)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.wait_for_timeout(5000)
        self.device.restart(offline=True)

    def reopen(self) -> None:
        self.reopenings.append(self.open()[1])
        self.device.restart(offline=True)

    def reopen_and_tap(self, answer: str, linger_ms: int = 0) -> tuple[float, float]:
        """When the first tap was made, and when its answer showed."""
        page, _ = self.open(f"globalThis.answered = firstTap({json.dumps(answer)});")
        tapped, answered = page.evaluate("answered")
        page.wait_for_timeout(linger_ms)
        self.device.restart(offline=True)
        return tapped, answered


class Tapper:
    """Holds an app open. `prepare` gives the area to watch, the button to time, and any that undoes it."""

    def __init__(
        self, subject: Subject, prepare: Callable[[Page], tuple[dict, list[str]]], undo_key: str = ""
    ) -> None:
        self._undo_key = undo_key
        self._page, _ = subject.open()
        readout, names = prepare(self._page)
        self._page.wait_for_timeout(4000)
        self._timed = button(self._page, names[0])
        self._keys = [button(self._page, name).bounding_box() for name in names]
        self._page.evaluate("(box) => watch(box)", {side: round(length) for side, length in readout.items()})
        for width in (PHONE[0] + 1, PHONE[0]):  # This gives a first frame to compare with.
            self._page.set_viewport_size({"width": width, "height": PHONE[1]})
            self._page.wait_for_timeout(2000)

    def tap(self) -> float:
        self._page.evaluate("taps.length = 0")
        for done, key in enumerate(self._keys):
            self._page.touchscreen.tap(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
            self._page.wait_for_timeout(BETWEEN_TAPS_MS)
            self._page.wait_for_function("(done) => taps.length > done", arg=done)
        if self._undo_key:
            self._page.keyboard.press(self._undo_key)
            self._timed.wait_for()
            self._page.wait_for_timeout(BETWEEN_TAPS_MS)
        return self._page.evaluate("taps[0]")


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def spread(times: list[float]) -> str:
    """Of milliseconds: the median, then the range of a few or the 95th percentile of many."""
    if len(times) < 20:
        return f"{statistics.median(times):,.0f} ms ({min(times):,.0f} to {max(times):,.0f})"
    return f"{statistics.median(times):,.0f} ms (p95 {p95(times):,.0f})"


def print_row(*cells: object, met: bool = True) -> bool:
    """The last cell is the target."""
    print(f"| {' | '.join(map(str, cells))}{'' if met else ', **missed**'} |", flush=True)
    return met


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def compare(what: str, ours: list[float], baseline: list[float], limit: float | None) -> bool:
    ratio = statistics.median(ours) / statistics.median(baseline)
    label = f"{what}, median of {len(ours):,}"
    met = limit is None or ratio <= limit
    return print_row(label, spread(ours), spread(baseline), f"{ratio:.2f}", limit or "", met=met)
