"""How long `master` and the review take in the browser. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.thinking`. Exits 1 if a target is missed.
"""

import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from playwright.sync_api import Playwright, sync_playwright

from core import bots, codec
from core.match.dealing import shuffled
from core.match.record import Record, Seating
from core.table.state import Table, act, table_view, use_shuffle
from server.site.build import ROOT
from tests.benchmarks.harness import CACHE, print_header, print_row
from tests.benchmarks.long_line import TEAMS
from tests.browser.player import button, put_in_storage
from tests.browser.static_host import StaticHost, python
from tests.browser.support import Device, wait_until_bytecode_kept
from tests.server.process import Bones

GAMES = 8
MASTER_PLAYS = """
import time
from random import Random
from core import bots
from core.match.dealing import shuffled
from core.table.state import Table, act, table_view, use_shuffle

table, random, seconds = Table(), Random(1), []
while len(seconds) < 200:
    if table.match.winner is not None:
        table = Table()
    if table.needs_shuffle:
        table, _ = use_shuffle(table, shuffled(table.match.rules, random))
        continue
    view, began = table_view(table, table.awaited[0]), time.perf_counter()
    table, _ = act(table, bots.choose("master", view, random))
    if len(view.actions) > 1:
        seconds.append(time.perf_counter() - began)
"""


def master_seconds(playwright: Playwright, folder: Path) -> list[float]:
    """Of each move that offers a choice. The first includes loading the weights."""
    host, device = StaticHost(folder), Device(playwright, folder / "profile")
    shutil.copytree(ROOT / "core", folder / "source" / "core")
    host.publish()
    page = device.open(host.url)
    wait_until_bytecode_kept(page)
    seconds = python(page, f"exec({MASTER_PLAYS!r}, scope := {{}}) or scope['seconds']")
    device.close()
    host.stop()
    return seconds


def one_game(seed: int) -> Record:
    """Seat 0 is a person who plays as `heavy` does, with `club` in the other seats."""
    seating, random, table, events = Seating((None, "club", "club", "club")), Random(seed), Table(), []
    while not table.match.finished:
        if table.needs_shuffle:
            table, event = use_shuffle(table, shuffled(table.match.rules, random))
        else:
            seat = table.awaited[0]
            table, event = act(
                table, bots.choose(seating.bots[seat] or "heavy", table_view(table, seat), random)
            )
        events += [event] if event else []
    return Record(teams=TEAMS, events=tuple(events), id=f"game-{seed}", seating=seating)


def review_seconds(playwright: Playwright, folder: Path) -> list[float]:
    """From the tap on a game to its first finding, or to the word that there is none."""
    server, device = Bones(folder), Device(playwright, folder / "reviewer")
    server.start()
    page = device.open(server.url)
    wait_until_bytecode_kept(page)
    seconds = []
    for record in map(one_game, range(GAMES)):
        put_in_storage(page, {f"match/{record.id}": codec.dumps(record)})
        page.goto(f"{server.url}#/match/{record.id}")
        button(page, "Game 1…").wait_for()
        began = time.perf_counter()
        button(page, "Game 1…").tap()
        found = page.get_by_role("button", name=re.compile(r"^Move \d"))
        found.or_(page.get_by_text("No move was clearly worse")).first.wait_for()
        seconds.append(time.perf_counter() - began)
    device.close()
    server.stop()
    return seconds


def report(what: str, seconds: list[float], limit: float) -> bool:
    median, longest = (f"{1000 * each:,.0f} ms" for each in (statistics.median(seconds), max(seconds)))
    return print_row(
        f"{what}, {len(seconds)} times", median, longest, f"{limit} s", met=max(seconds) <= limit
    )


if __name__ == "__main__":
    os.environ["BONES_CACHE_DIR"] = str(CACHE)
    print_header("Measure", "Median", "Longest", "Target")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as running:
        met = [
            report("A move of `master`'s", master_seconds(running, Path(scratch)), 1),
            report("The review's first finding", review_seconds(running, Path(scratch)), 5),
        ]
    sys.exit(0 if all(met) else 1)
