"""A club of 60 players and thousands of matches: the core's and the server's share of the work."""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from core.documents import kinds
from core.documents.device import parcels
from core.documents.device.copy import Held
from core.messages.documents import Version
from tests.benchmarks.harness import print_header, print_row
from tests.benchmarks.server_load.processes import cpu_seconds
from tests.server.club_client import as_client
from tests.server.process import Bones
from tests.server.table_client import api_of
from tests.support.clubs import Phone, played, rungs
from tests.support.matches import as_count, random_match

PLAYERS = [
    f"{name} {initial}."
    for name in ("Ana", "Ben", "Cruz", "Dee", "Félix", "Inés")
    for initial in "ABCDEFGHIJ"
]
GROWTH_ALLOWED = 12


def club_versions(count):
    """Evenings of 25 matches up to tonight, each game counted, from six phones. One in 20 is corrected."""
    random = Random(1)
    courses = [
        tuple(as_count(game.outcome) for game in random_match(seed).match.finished) for seed in range(200)
    ]
    for number in range(count):
        names, when = (
            ",".join(random.sample(PLAYERS, 4)),
            {"days": -(number // 25), "minutes": number % 25 * 8},
        )
        record, replaces = played(random.randbytes(12).hex(), names, **when), ()
        for _ in range(1 + (number % 20 == 0)):
            body, revision = (
                kinds.body_of(replace(record, events=random.choice(courses))),
                random.randbytes(8).hex(),
            )
            yield kinds.checked(
                Version(kinds.match_key(record.id), revision, replaces, body, f"phone {number % 6}")
            )
            replaces = (revision,)


def one_round(api, server, versions):
    """Both sides' processor seconds for each step, and the bytes of an ordinary sync."""
    taken = {}

    def timed(what, work):
        began = time.process_time() + cpu_seconds(server)
        work()
        taken[what] = time.process_time() + cpu_seconds(server) - began

    keeper = Phone(api=api)
    keeper.change_membership(secret=os.urandom(8).hex())
    keeper.copy.put(Held(version, keeper.copy.arrival(version, is_first_fill=True)) for version in versions)
    timed("The keeper fills a new server", keeper.start_server)
    timed("The server's first ladder", as_client(keeper).ladder)
    phone = keeper.invite()
    timed("A new phone has the ladder", lambda: (phone.sync(), rungs(phone.club)))
    timed("It opens again, to the ladder", lambda: (phone.restart(), rungs(phone.club)))
    phone.requests.clear()
    timed(
        "It keeps a match, syncs, and has the ladder",
        lambda: (phone.keep(played("new")), phone.sync(), rungs(phone.club)),
    )
    timed("It makes a link", lambda: parcels.link_of(phone.copy))
    assert rungs(phone.club) == as_client(keeper).ladder()["players"]
    return taken, sum(size + len(str(body or "")) for *_, body, size in phone.requests)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--matches", type=int, default=5000, help="It is compared with a tenth as many")
    options = parser.parse_args()
    sizes = options.matches // 10, options.matches
    clubs, times, sent = (
        {size: list(club_versions(size)) for size in sizes},
        defaultdict(lambda: defaultdict(list)),
        {},
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        Bones(Path(folder), fresh=True) as bones,
        api_of(bones) as api,
    ):
        for _ in range(options.rounds):
            for size in sizes:
                taken, sent[size] = one_round(api, bones.pid, clubs[size])
                for what, seconds in taken.items():
                    times[what][size].append(seconds)
    print_header("Measure", *(f"{size:,} matches" for size in sizes), "Ratio", "Target")
    for what, by_size in times.items():
        few, many = (statistics.median(by_size[size]) for size in sizes)
        print_row(
            what,
            f"{few:.2f} s",
            f"{many:.2f} s",
            f"{many / few:.1f}",
            GROWTH_ALLOWED,
            met=many <= GROWTH_ALLOWED * few,
        )
    few, many = sent.values()
    print_row(
        "The bodies of that sync",
        f"{few} bytes",
        f"{many} bytes",
        f"{many / few:.1f}",
        1.1,
        met=many <= 1.1 * few,
    )
    print(f"Load average {os.getloadavg()[0]:.0f}")


if __name__ == "__main__":
    main()
