"""A club of 60 players and 5,000 matches in the browser. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.club_on_a_phone`. Exits 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from core.documents.device.copy import Held
from tests.benchmarks.big_club import GROWTH_ALLOWED, PLAYERS, club_versions
from tests.benchmarks.harness import Subject, compare, print_header, print_row
from tests.browser.player import button, stored
from tests.browser.support import Device
from tests.server.club_client import as_client
from tests.server.process import Bones
from tests.server.table_client import api_of
from tests.support.clubs import Phone

LADDER_SECONDS = 10
ON_THE_LADDER = ", place "


def invitation_to(api, matches: int) -> str:
    keeper = Phone(api=api)
    keeper.change_membership(secret=os.urandom(8).hex())
    keeper.copy.put(Held(version) for version in club_versions(matches))
    keeper.start_server()
    club = as_client(keeper)
    return f"/shared-club/{club.code}/{club.call('GET').json()['invitation']}"


def seconds_to_ladder(page, name: str) -> float:
    button(page, name).wait_for()
    page.wait_for_timeout(1000)
    page.evaluate("(words) => void (globalThis.shown = untilShown(words))", ON_THE_LADDER)
    button(page, name).tap()
    return page.evaluate("shown") / 1000


def join(subject: Subject, invitation: str) -> float:
    page = subject.open()[0]
    page.evaluate("(route) => { location.hash = route; }", invitation)
    seconds = seconds_to_ladder(page, PLAYERS[0])
    while '"podium"' not in stored(page, "club/card").get("club/card", ""):
        time.sleep(2)
    page.wait_for_timeout(5000)
    subject.device.restart(offline=True)
    return seconds


def measure(playwright: Playwright, folder: Path, bones: Bones, matches: int, rounds: int) -> bool:
    phones, joining, opening = {}, {}, {}
    for size in (0, matches // 10, matches):
        phones[size] = Subject(Device(playwright, folder / f"profile-{size}"), bones.url, "Keep score")
        phones[size].install()
        if size:
            with api_of(bones) as api:
                invitation = invitation_to(api, size)
            phones[size].device.restart()
            joining[size] = join(phones[size], invitation)
            opening[size] = seconds_to_ladder(phones[size].open()[0], "Ladder")
            phones[size].device.restart(offline=True)
    for turn in range(rounds):
        for size in (0, matches)[:: -1 if turn % 2 else 1]:
            phones[size].reopen()
    print_header("Measure", f"{matches:,} matches", "Baseline", "Ratio", "Target")
    met = [compare("Reopening Home, against no club", phones[matches].reopenings, phones[0].reopenings, 1.1)]
    for what, (few, many) in {
        "From a newcomer's tap on their name to the ladder": joining.values(),
        "The ladder, just after opening offline": opening.values(),
    }.items():
        cells = f"{many:.1f} s", f"{few:.1f} s", f"{many / few:.1f}"
        met.append(
            print_row(f"{what}, against a tenth", *cells, GROWTH_ALLOWED, met=many <= GROWTH_ALLOWED * few)
        )
    first = joining[matches]
    met.append(
        print_row(
            "A new phone has the ladder",
            f"{first:.1f} s",
            "",
            "",
            f"{LADDER_SECONDS} s",
            met=first <= LADDER_SECONDS,
        )
    )
    print(f"Load average {os.getloadavg()[0]:.0f}")
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=7, help="of reopening, at least 2")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as running,
        Bones(Path(scratch)) as server,
    ):
        sys.exit(0 if measure(running, Path(scratch), server, options.matches, max(options.rounds, 2)) else 1)
