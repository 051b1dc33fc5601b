"""A stream that is never read, at one of a few tables that play at full speed."""

import socket
import sys
import time
from pathlib import Path

from tests.benchmarks.server_load.load import Clients, Stretch
from tests.benchmarks.server_load.processes import Server, resident_bytes

FILL_STEP_SECONDS = 2


def stall_figures(server: Server, clients: Clients, seconds: float) -> dict[str, dict[str, float | None]]:
    """Measures before the reader comes, and again once the kernel will take no more for it."""
    before = _measure(server, clients, seconds)
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", server.port))
        path = f"/api/v1/tables/{clients.codes[0]}/events"
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        if not reader.recv(12, socket.MSG_PEEK).endswith(b"200"):
            raise RuntimeError("The server refused the reader.")
        print("  waiting for the reader's socket to fill", file=sys.stderr)
        earlier = -1
        while (queued := _send_queue(server.port, reader.getsockname()[1])) > earlier:
            earlier = queued
            time.sleep(FILL_STEP_SECONDS)
        after = _measure(server, clients, seconds)
    held = "Held for the reader by the kernel, kB"
    return {"No stalled reader": before | {held: None}, "One at table 1": after | {held: queued / 1e3}}


def _measure(server: Server, clients: Clients, seconds: float) -> dict[str, float]:
    resident = resident_bytes(server.pid)
    stretch = clients.measure(seconds)
    first, others = _rates(stretch)
    return {
        "Table 1, moves a second": first,
        "Each other table, moves a second": others,
        "Table 1 against the others": first / others,
        "Server memory growth, kB": (stretch.resident - resident) / 1e3,
    }


def _rates(stretch: Stretch) -> tuple[float, float]:
    first, *others = (len(table["delays"]) / stretch.seconds for table in stretch.tables)
    return first, sum(others) / len(others)


def _send_queue(server_port: int, reader_port: int) -> int:
    """The bytes waiting at the server's end of the reader's connection."""
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, local, remote, _, queues, *_ = line.split()
        if local.endswith(f":{server_port:04X}") and remote.endswith(f":{reader_port:04X}"):
            return int(queues.partition(":")[0], 16)
    raise RuntimeError("The server dropped the reader.")
