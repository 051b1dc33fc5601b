"""Runs the Node clients against a server, and measures a stretch of their play."""

import json
import math
import select
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tests.benchmarks.server_load.processes import HERE, Server, cpu_seconds, resident_bytes

PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Stretch:
    seconds: float
    server_cpu: float
    clients_cpu: float
    wire_bytes: int
    resident: int
    tables: list[dict]

    @property
    def moves(self) -> int:
        return sum(len(table["delays"]) for table in self.tables)

    def total(self, name: str) -> int:
        return sum(table[name] for table in self.tables)

    def delay(self, share: float) -> float:
        """In ms. A share of 0.99 gives p99."""
        delays = sorted(delay for table in self.tables for delay in table["delays"])
        return delays[math.ceil(share * len(delays)) - 1]

    @property
    def longest_delay(self) -> float:
        """Includes the moves that were still unseen at the end."""
        return max(self.delay(1), *(table["waited"] for table in self.tables))


class Clients:
    def __init__(self, server: Server, process: subprocess.Popen) -> None:
        self._server, self._process = server, process
        self.codes = self._answer()["codes"]

    def play(self) -> None:
        """Returns once each table has had its head start."""
        self._ask("play")

    def rest(self) -> None:
        """Returns once each table is waiting for `play`."""
        self._ask("rest")

    def measure(self, seconds: float) -> Stretch:
        pids = self._server.pid, self._process.pid
        self._ask("reset")
        began, before = time.monotonic(), [cpu_seconds(pid) for pid in pids]
        time.sleep(seconds)
        elapsed = time.monotonic() - began
        used = [cpu_seconds(pid) - earlier for pid, earlier in zip(pids, before, strict=True)]
        report = self._ask("report")
        stretch = Stretch(elapsed, *used, report["bytes"], resident_bytes(pids[0]), report["tables"])
        if not stretch.moves:
            raise RuntimeError(f"No move was made in {seconds:g} s.")
        return stretch

    def _ask(self, command: str) -> dict:
        self._process.stdin.write(f"{command}\n".encode())
        self._process.stdin.flush()
        return self._answer()

    def _answer(self) -> dict:
        if not select.select([self._process.stdout], [], [], PATIENCE_SECONDS)[0]:
            raise RuntimeError(f"The clients gave no answer in {PATIENCE_SECONDS} s.")
        if not (line := self._process.stdout.readline()):
            raise RuntimeError("The clients stopped; their error is above.")
        return json.loads(line)


@contextmanager
def seated(server: Server, tables: int, pause: float = 0, head_start: int = 0) -> Iterator[Clients]:
    """Each table is dealt, and waits for `play`."""
    settings = server.side, server.port, tables, pause * 1000, head_start
    command = ["node", HERE / "clients" / "main.js", *map(str, settings)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Clients(server, process)
        finally:
            process.kill()
