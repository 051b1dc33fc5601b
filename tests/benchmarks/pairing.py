"""Pairing a round of 128: in the core, on a busy server, and on an offline desk in a browser."""

import json
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from core.messages import tournament_file
from core.tournament.desk.transition import replay
from tests.benchmarks.harness import Subject
from tests.browser.player import stored
from tests.browser.support import Device
from tests.server.desk_client import Holder
from tests.server.process import Bones
from tests.server.table_client import api_of, ok
from tests.support.brackets import file_json
from tests.support.formats import Hall

KINDS, FIELD, ROUNDS = ("swiss", "individual"), 128, 8
LAPTOP_SECONDS, BROWSER_SECONDS, SHARE_WAITED = 1, 5, 0.5


def events_before_last_pairing(kind: str) -> tuple[tuple, float]:
    """And the processor time of the slowest round."""
    hall, random, slowest = Hall(kind, FIELD, rounds=ROUNDS), Random(0), 0.0
    for _ in range(ROUNDS - 1):
        *others, last = hall.playing()
        for match in others:
            hall.play(match, random)
        start = time.process_time()
        hall.play(last, random)
        slowest = max(slowest, time.process_time() - start)
    return hall.state.events[:-1], slowest


def on_a_server(bones: Bones, events: tuple) -> tuple[float, float]:
    """The seconds of the result that pairs it, and of the slowest change elsewhere meanwhile."""
    with api_of(bones) as api, api_of(bones) as other_api, ThreadPoolExecutor() as pool:
        desk = Holder(
            api, **ok(api.post("/tournaments/import", json={"file": file_json(replay("", events[:-1]))}))
        )
        elsewhere, last, longest = Holder.drawn(other_api), events[-1], 0.0
        start = time.perf_counter()
        reply = pool.submit(
            lambda: (desk.result(last.match, last.winner, score=last.score), time.perf_counter())
        )
        while not reply.done():
            asked = time.perf_counter()
            ok(elsewhere.result("W1", "t1"))
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(0.03)
        assert len(ok(reply.result()[0])["rounds"]) == ROUNDS
        return reply.result()[1] - start, longest


def in_a_browser(phone: Subject, desk: str) -> tuple[float, float]:
    """Seconds until the round is stored: from when its pairing began, and from opening the desk."""
    page, key = phone.open()[0], f"tournament/{desk}"
    opened = time.time()
    page.evaluate("(route) => { location.hash = route; }", f"/desk/{desk}")
    while (text := stored(page, key)[key]).count("pair_round") < ROUNDS:
        assert time.time() < opened + 120
        time.sleep(0.1)
    done = time.time()
    phone.device.restart(offline=True)
    return done - json.loads(text)["events"][-1]["at"], done - opened


def main() -> bool:
    met, desks = [], {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Bones(Path(folder), env={"BONES_RATE_LIMIT": "off"}) as bones,
    ):
        for kind in KINDS:
            events, slowest = events_before_last_pairing(kind)
            seconds, waited = on_a_server(bones, events)
            print(
                f"{kind}: {slowest:.2f} s of processor; by HTTP {seconds:.2f} s, others up to {waited:.2f} s"
            )
            met += [slowest < LAPTOP_SECONDS, waited < SHARE_WAITED * seconds]
            desks[f"desk/{kind}"] = '{"name": "Club night"}'
            desks[f"tournament/{kind}"] = tournament_file.dumps(replay(kind, events))
        with sync_playwright() as playwright:
            phone = Subject(Device(playwright, Path(folder, "profile")), bones.url, "Keep score")
            phone.install(desks)
            for kind in KINDS:
                seconds, in_all = in_a_browser(phone, kind)
                print(f"{kind}: {seconds:.1f} s in Chromium, and {in_all:.1f} s with opening the desk")
                met.append(seconds < BROWSER_SECONDS)
    print(f"Load average {os.getloadavg()[0]:.0f}")
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
