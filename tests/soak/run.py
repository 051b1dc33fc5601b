"""Tables and a tournament on two servers, while the servers are killed and the database crashes.

A longer run than the test's: `python -m tests.soak.run FAULTS SEED`. The seed fixes the order of the faults
and each client's choices. The deals and the timing still differ from run to run.
"""

import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from tests.server.process import started_together
from tests.soak.network import BadNetwork
from tests.soak.users import play_a_match, run_a_tournament
from tests.support.postgres import Postgres

USERS = (run_a_tournament, play_a_match, play_a_match, play_a_match, play_a_match)


def soak(postgres: Postgres, folder: Path, faults: int, seed: int) -> Counter:
    """Gives a count of what happened, or raises at the first thing lost or doubled."""
    calm = threading.Event()
    with started_together(folder, postgres.new_database()) as servers, ThreadPoolExecutor(len(USERS)) as pool:
        users = [
            pool.submit(_use, user, servers, Random(f"{seed} {n}"), calm) for n, user in enumerate(USERS)
        ]
        try:
            tally = _break_things(servers, postgres, faults, Random(seed))
        finally:
            calm.set()
        results = [user.result() for user in users]
        # One server still has its memory, and the other only the database.
        _restart(servers[0])
        for server in servers:
            with closing(BadNetwork([server], Random(seed))) as network:
                for checks, _ in results:
                    for check in checks:
                        check(network)
        assert "Traceback" not in servers[0].output + servers[1].output
    return sum((counts for _, counts in results), tally + network.tally)


def _use(user, servers, random, calm):
    with closing(BadNetwork(servers, random)) as network:
        checks = [user(network, random)]
        while not calm.is_set():
            checks.append(user(network, random))
    return checks, network.tally


def _break_things(servers, postgres, faults, random) -> Counter:
    tally, targets = Counter(), []
    for _fault in range(faults):
        time.sleep(random.uniform(0.5, 2))
        targets = targets or random.sample([*servers, postgres], 3)
        if (target := targets.pop()) is postgres:
            postgres.stop()
            time.sleep(random.random())
            postgres.start()
        else:
            _restart(target)
        tally["database crashes" if target is postgres else "servers killed"] += 1
    return tally


def _restart(server) -> None:
    server.stop()
    assert "Traceback" not in server.output, server.output
    server.start()


if __name__ == "__main__":
    with Postgres() as database, tempfile.TemporaryDirectory() as scratch:
        for what, count in sorted(soak(database, Path(scratch), int(sys.argv[1]), int(sys.argv[2])).items()):
            print(f"{count:8,} {what}")
