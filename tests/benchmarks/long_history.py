"""The app with 2,000 stored matches, beside the same app with none or few. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.long_history`. Exits 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

from server.application import create_app
from server.process.settings import ServerSettings
from tests.benchmarks.club_history import OLDEST_PLAYER, club_storage
from tests.benchmarks.harness import (
    CACHE,
    CountingServer,
    Subject,
    compare,
    p95,
    print_header,
    print_row,
    spread,
)
from tests.browser.player import button
from tests.browser.support import Device

MATCHES, FEW = 2000, 20
PIXELS_A_SECOND, LONGEST_SCROLL_SECONDS = 3000, 300
# Each tap, and words that only its result shows.
STEPS = {"History": " won · ", "Back": "Keep score", "Ladder": ".: won ", "Pairs": " & "}


def time_history(subject: Subject, times: dict[str, list[float]]) -> None:
    page, _ = subject.open()
    for name, words in STEPS.items():
        page.wait_for_timeout(2000)
        page.evaluate("(words) => void (globalThis.shown = untilShown(words))", words)
        button(page, name).tap()
        times[name].append(page.evaluate("shown"))
    subject.device.restart(offline=True)


def open_history(subject: Subject) -> Page:
    page, _ = subject.open()
    button(page, "History").tap()
    button(page, "Save a copy").and_(page.locator(":not([aria-disabled=true])")).wait_for()
    page.wait_for_timeout(2000)
    return page


def compare_scrolling(full: Subject, few: Subject) -> bool:
    """Twenty matches are all drawn at once, so their frames cost what any list's do on this machine."""
    long_page, short_page = open_history(full), open_history(few)
    ours, short, seconds, arrived = [], [], 0, False
    speed = {"pixelsASecond": PIXELS_A_SECOND}
    while not arrived and seconds < LONGEST_SCROLL_SECONDS:
        short += short_page.evaluate("dragList", {**speed, "seconds": 2, "span": 1000})["gaps"]
        drag = long_page.evaluate("dragList", {**speed, "seconds": 5, "last": OLDEST_PLAYER})
        ours, seconds, arrived = ours + drag["gaps"], seconds + drag["elapsed"], drag["arrived"]
    slow, worst = p95(ours) / p95(short), max(ours)
    reached = f"{seconds:.0f} s" if arrived else "Never"
    met = [
        compare("A frame of scrolling", ours, short, 1.25),
        compare("A frame in the last tenth", ours[-len(ours) // 10 :], short[-len(short) // 10 :], 1.25),
        print_row(
            "The 95th percentile frame",
            f"{p95(ours):.0f} ms",
            f"{p95(short):.0f} ms",
            f"{slow:.2f}",
            1.5,
            met=slow <= 1.5,
        ),
        print_row("The longest frame", f"{worst:,.0f} ms", f"{max(short):,.0f} ms", "", ""),
        print_row("From the newest match to the oldest", reached, "", "", "Gets there", met=arrived),
    ]
    return all(met)


def measure(playwright: Playwright, folder: Path, parts: list[str], rounds: int) -> bool:
    url = CountingServer(create_app(ServerSettings(data_dir=folder, cache_dir=CACHE))).url

    def device_with(count: int) -> Subject:
        subject = Subject(Device(playwright, folder / f"profile-{count}"), url, "Keep score")
        subject.install(club_storage(count, folder / f"stored-{count}"))
        return subject

    full, met = device_with(MATCHES), []
    print_header("Measure", f"{MATCHES:,} matches", "Baseline", "Ratio", "Target")
    if "reopen" in parts:
        empty = device_with(0)
        for turn in range(rounds):
            for subject in (empty, full)[:: -1 if turn % 2 else 1]:
                subject.reopen()
        met.append(compare("Reopening", full.reopenings, empty.reopenings, 1.1))
    if parts == ["reopen"]:
        return all(met)

    few = device_with(FEW)
    if "history" in parts:
        ours, short = defaultdict(list), defaultdict(list)
        for _ in range(3):
            time_history(few, short)
            time_history(full, ours)
        for name in ("History", "Ladder", "Pairs"):
            print_row(f"Opening {name}, median of 3", spread(ours[name]), spread(short[name]), "", "")
    if "scroll" in parts:
        met.append(compare_scrolling(full, few))
    return all(met)


if __name__ == "__main__":
    everything = ["reopen", "history", "scroll"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=everything)
    parser.add_argument("--rounds", type=int, default=9, help="of reopening, at least 2")
    options = parser.parse_args()
    chosen = [options.only] if options.only else everything
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as running:
        sys.exit(0 if measure(running, Path(scratch), chosen, max(options.rounds, 2)) else 1)
