"""A club of 60 players and 5,000 matches in the browser. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.club_on_a_phone`. Exits 1 if a target is missed.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from core.documents.device.copy import Held
from tests.benchmarks.big_club import PLAYERS, club_versions
from tests.benchmarks.harness import Subject, compare, print_header, print_row
from tests.browser.player import button
from tests.browser.support import Device
from tests.server.club_client import as_client
from tests.server.process import Bones
from tests.server.table_client import api_of, eventually
from tests.support.clubs import Phone

LADDER_SECONDS = 10
ON_THE_LADDER = ", place "
IS_STORED = """([prefix, words]) => new Promise((resolve) => {
  indexedDB.open("bones").onsuccess = ({ target: { result: db } }) => {
    const range = IDBKeyRange.bound(prefix, prefix + "~");
    const found = db.transaction("records").objectStore("records").getAll(range);
    found.onsuccess = () => resolve(found.result.some((text) => text.includes(words)));
  };
})"""
# A tap waits as long as Python keeps its worker busy.
WATCH_WORKER = """() => {
  let last = performance.now();
  globalThis.waits = [];
  setInterval(() => { waits.push(performance.now() - last); last = performance.now(); }, 10);
}"""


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
    subject.device.restart()
    page = subject.open()[0]
    page.evaluate("(route) => { location.hash = route; }", invitation)
    seconds = seconds_to_ladder(page, PLAYERS[0])
    eventually(lambda: page.evaluate(IS_STORED, ["club/card", "podium"]))
    eventually(lambda: not page.evaluate(IS_STORED, ["outbox/club", ""]))
    subject.device.restart(offline=True)
    return seconds


def waits_on_home(subject: Subject) -> str:
    """The longest for which Python could answer no tap, from when Home shows until the club has loaded."""
    page = subject.open()[0]
    (worker,) = page.workers
    worker.evaluate(WATCH_WORKER)
    eventually(lambda: page.evaluate(IS_STORED, ["outbox/club", ""]))  # It asks for a sync.
    loading = sum(worker.evaluate("waits")) / 1000
    page.wait_for_timeout(3000)
    longest = max(worker.evaluate("waits"))
    subject.device.restart(offline=True)
    return f"{longest:.0f} ms, in {loading:.1f} s of loading"


def measure(playwright: Playwright, folder: Path, bones: Bones, matches: int, rounds: int) -> bool:
    def phone(name: str) -> Subject:
        return Subject(Device(playwright, folder / name), bones.url, "Keep score")

    with api_of(bones) as api:
        invitation = invitation_to(api, matches)
    (alone := phone("alone")).install()
    alone.device.close()
    shutil.copytree(folder / "alone", folder / "member", symlinks=True)
    member = phone("member")
    print_header("Measure", f"{matches:,} matches", "No club", "Ratio", "Target")
    first = join(member, invitation)
    cells = "From a newcomer's tap on their name to the ladder", f"{first:.1f} s", "", ""
    met = print_row(*cells, f"{LADDER_SECONDS} s", met=first <= LADDER_SECONDS)
    print_row("The longest wait for Python while the club loads", waits_on_home(member), "", "", "")
    if rounds:
        (alone := phone("alone")).device.restart(offline=True)
        for turn in range(rounds):
            for subject in (alone, member)[:: -1 if turn % 2 else 1]:
                subject.reopen()
        met &= compare("Reopening Home", member.reopenings, alone.reopenings, 1.1)
    print(f"Load average {os.getloadavg()[0]:.0f}")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=3, help="of reopening Home")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as running,
        Bones(Path(scratch)) as server,
    ):
        sys.exit(0 if measure(running, Path(scratch), server, options.matches, options.rounds) else 1)
