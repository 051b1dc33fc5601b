"""Download size, reopening time and tap time, beside a one-button Flet app. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.web_app`. Exits 1 if a target is missed.
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright
from starlette.applications import Starlette

from core import codec
from core.match.events import Count, Score
from core.match.seats import Team
from core.match.summary import summarise
from server.application import create_app
from server.process.settings import ServerSettings
from server.site.compression import compress_site
from server.site.serving import site_routes
from tests.benchmarks.baseline import build_baseline
from tests.benchmarks.harness import CACHE, CountingServer, Subject, Tapper, compare, print_header, print_row
from tests.benchmarks.long_line import long_line
from tests.browser.player import put_in_storage
from tests.browser.support import Device, wait_until_bytecode_kept, wait_until_saved_offline
from tests.support.device import scored

WARM_UP_TAPS = 4
LONG_PAUSES = """() => {
  const wait = setTimeout;
  globalThis.setTimeout = (then, ms) => wait(then, ms > 1500 ? 6000 : ms);
}"""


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
    """Each tap on the tile is followed by Undo. The bots' pause is stretched, so that none moves."""
    record, tile = long_line()
    put_in_storage(page, {"match/long": codec.dumps(record), "settings": json.dumps({"bot_pace": "slow"})})
    page.evaluate("location.hash = '/table/long'; document.dispatchEvent(new Event('visibilitychange'))")
    page.workers[-1].evaluate(LONG_PAUSES)
    # The same words are announced from a hidden element, outside this host.
    turn = page.locator("flt-semantics-host").get_by_text("Your turn").bounding_box()
    return {"x": 0, "y": turn["y"], "width": 390, "height": turn["height"]}, [tile]


def seat_keys(page: Page) -> tuple[dict, list[str]]:
    """The same tap, until the next player is marked."""
    _status, keys = tile_keys(page)
    return page.locator("flt-semantics-host").get_by_text("Ben, bot").bounding_box(), keys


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


def first_visits(playwright: Playwright, folder: Path, server: CountingServer) -> bool:
    brotli, outside = first_visit(playwright, folder / "localhost", server, "127.0.0.1")
    gzip, more_outside = first_visit(playwright, folder / "plain-http", server, "hall.test")
    outside += more_outside
    met = [
        print_row("First visit, localhost (brotli)", f"{brotli:.1f} MB", "", "", "11 MB", met=brotli <= 11),
        print_row("First visit, plain HTTP (gzip)", f"{gzip:.1f} MB", "", "", "13 MB", met=gzip <= 13),
        print_row("Requests to other hosts", outside, "", "", 0, met=outside == 0),
    ]
    return all(met)


def reopenings(baseline: Subject, at_home: Subject, in_a_match: Subject, rounds: int) -> bool:
    """Each one's first tap must work."""
    record = scored("m", Score(Team.A, 41), Count((31, 12, 7, 14)), Score(Team.B, 33))
    in_a_match.install(
        {
            "match/m": codec.dumps(record),
            "summary/open/m": codec.dumps(summarise(record)),
            "visit/m": json.dumps({"at": time.time()}),
        }
    )
    in_a_match.first_button = "Ana & Cruz won"
    answers = {baseline: "1", at_home: "New match", in_a_match: "Pips left"}
    for subject, answer in answers.items():  # As on a phone that has been used once.
        subject.reopen_and_tap(answer, linger_ms=8000)
    turns = [[subject.reopen_and_tap(answer) for subject, answer in answers.items()] for _ in range(rounds)]
    plain, *ours = (list(zip(*times, strict=True)) for times in zip(*turns, strict=True))
    met = [
        compare(f"Reopening {where}, {moment}", times[at], plain[at], 0.45)
        for where, times in zip(("at Home", "in a match"), ours, strict=True)
        for at, moment in enumerate(("to the first tap", "to its answer"))
    ]
    return all(met)


def measure(playwright: Playwright, folder: Path, parts: list[str], rounds: int) -> bool:
    server = CountingServer(create_app(ServerSettings(data_dir=folder, cache_dir=CACHE)))
    met = []
    print_header("Measure", "Bones", "Baseline", "Ratio", "Target")
    if "size" in parts:
        met.append(first_visits(playwright, folder, server))
    if parts == ["size"]:
        return all(met)

    plain = Starlette(
        routes=site_routes(compress_site(build_baseline(folder / "plain"), CACHE / "compressed"))
    )
    baseline = Subject(Device(playwright, folder / "baseline"), CountingServer(plain).url, "Add one")
    bones = Subject(Device(playwright, folder / "bones"), server.url, "Keep score")
    baseline.install()
    bones.install()
    # The two take turns, so that other work on the machine slows both alike.
    if "reopen" in parts:
        scorer = Subject(Device(playwright, folder / "scorer"), server.url, "Keep score")
        met.append(reopenings(baseline, bones, scorer, rounds))
    if "tap" in parts:
        tappers = [Tapper(baseline, baseline_keys), Tapper(bones, bones_keys)]
        for keys in (tile_keys, seat_keys):
            player = Subject(Device(playwright, folder / keys.__name__), server.url, "Keep score")
            player.install()
            tappers.append(Tapper(player, keys, "u"))
        turns = [[tapper.tap() for tapper in tappers] for _ in range(WARM_UP_TAPS + 8 * rounds)]
        plain_taps, key_taps, tile_taps, seat_taps = zip(*turns[WARM_UP_TAPS:], strict=True)
        met.append(compare("Keypad tap", key_taps, plain_taps, 1.5))
        met.append(compare("Tile tap", tile_taps, plain_taps, 2))
        compare("The same, until the seats follow", seat_taps, plain_taps, None)
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["size", "reopen", "tap"])
    parser.add_argument("--rounds", type=int, default=7, help="at least 2")
    options = parser.parse_args()
    chosen = [options.only] if options.only else ["size", "reopen", "tap"]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as running:
        sys.exit(0 if measure(running, Path(scratch), chosen, max(options.rounds, 2)) else 1)
