"""Rematches at each size against the reference, and the time of a result among 256 teams."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.server.desk_client import Holder
from tests.server.process import Bones
from tests.server.table_client import api_of, ok
from tests.support.brackets import ALLOWED_EXCESS, BRACKETS, Evening, mean_rematches

TOURNAMENTS = 1000
TARGET_MS = 50


def rematches() -> bool:
    excess = {n: mean_rematches(n, TOURNAMENTS) - facts["rematches_mean"] for n, facts in BRACKETS.items()}
    worst, mean = max(excess, key=excess.get), statistics.mean(excess.values())
    print(f"Rematches over the reference: mean {mean:+.2f}, worst {excess[worst]:+.2f} at {worst} teams")
    return excess[worst] <= ALLOWED_EXCESS


def summary(what: str, seconds: list[float]) -> float:
    times = sorted(1000 * each for each in seconds)
    p95 = times[len(times) * 95 // 100]
    print(f"{what}: median {statistics.median(times):.1f} ms, p95 {p95:.1f}, worst {times[-1]:.1f}")
    return p95


def results_in_the_core() -> bool:
    evening, random, seconds = Evening(256, tables=32), Random(0), []
    while evening.state.champion is None:
        match, start = random.choice(evening.playing()), time.perf_counter()
        evening.win(match.id, random.randrange(2))
        seconds.append(time.perf_counter() - start)
    return summary("A result, applied", seconds) < TARGET_MS


def results_over_http() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        bones = Bones(Path(folder), env={"BONES_RATE_LIMIT": "off"})
        bones.start()
        try:
            with api_of(bones) as api:
                desk, random, seconds = Holder.drawn(api, 256, tables=32), Random(0), []
                state = desk.state()
                while state["champion"] is None:
                    match = random.choice([each for each in state["matches"] if each["state"] == "playing"])
                    start = time.perf_counter()
                    reply = desk.result(match["id"], random.choice(match["teams"]))
                    seconds.append(time.perf_counter() - start)
                    state = ok(reply)
        finally:
            bones.stop()
    return summary("A result, posted, stored and answered", seconds) < TARGET_MS


if __name__ == "__main__":
    sys.exit(0 if all([rematches(), results_in_the_core(), results_over_http()]) else 1)
