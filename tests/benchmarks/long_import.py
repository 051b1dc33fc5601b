"""Importing 256 teams with 5,122 events, and opening them after a restart, beside an earlier checkout."""

import argparse
import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from tests.server.process import Bones
from tests.server.table_client import ok
from tests.support.brackets import file_json
from tests.support.long_evenings import KINDS, long_evening

TEAMS, EVENTS, TARGET_SECONDS = 256, 5122, 2


def timed(bones: Bones, method: str, path: str, body: str | None = None) -> tuple[dict, float, float]:
    """The reply, its seconds, and the longest that another request waited meanwhile."""
    with httpx.Client(base_url=bones.url, timeout=300, trust_env=False) as http, ThreadPoolExecutor() as pool:
        http.get("api/v1/info")
        start, longest = time.perf_counter(), 0.0
        reply = pool.submit(
            lambda: (http.request(method, f"api/v1/{path}", content=body), time.perf_counter())
        )
        while not reply.done():
            asked = time.perf_counter()
            http.get("api/v1/info")
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(0.05)
        return ok(reply.result()[0]), reply.result()[1] - start, longest


def measure(name: str, bodies: dict[str, str], env: dict[str, str]) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        bones = Bones(Path(folder), env=env)
        with bones:
            made = {kind: timed(bones, "POST", "tournaments/import", body) for kind, body in bodies.items()}
        with bones:
            read = {kind: timed(bones, "GET", f"tournaments/{made[kind][0]['code']}") for kind in bodies}
    for kind in bodies:
        waited = 1000 * max(made[kind][2], read[kind][2])
        print(
            f"{name}, {kind}: import {made[kind][1]:.2f} s, after a restart {read[kind][1]:.2f} s, "
            f"others waited up to {waited:.0f} ms"
        )
    return {kind: (made[kind][1], read[kind][1]) for kind in bodies}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path, metavar="CHECKOUT", help="Also time the first kind there.")
    checkout = parser.parse_args().before
    bodies = {k: json.dumps({"file": file_json(long_evening(k, TEAMS, EVENTS))}) for k in KINDS}
    now, first = measure("Now", bodies, {}), next(iter(KINDS))
    if checkout:
        before = measure("Before", {first: bodies[first]}, {"PYTHONPATH": str(checkout.resolve())})
        imported, opened = (one / other for one, other in zip(now[first], before[first], strict=True))
        print(f"Now over before: import {imported:.2f}, after a restart {opened:.2f}")
    return 0 if max(map(max, now.values())) < TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
