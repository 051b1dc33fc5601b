"""A stream that is never read, at one of a few tables that play at full speed."""

import json
import socket
import sys
import time
from pathlib import Path

import httpx

from tests.benchmarks.server_load.load import Clients, Stretch
from tests.benchmarks.server_load.processes import Server, resident_bytes

FILL_STEP_SECONDS = 2


def stall_figures(server: Server, clients: Clients, seconds: float) -> dict[str, dict[str, float | None]]:
    """Measures before the reader comes, and again once the kernel will take no more for it."""
    path = f"/api/v1/tables/{clients.codes[0]}"
    table = f"http://127.0.0.1:{server.port}{path}"
    before = _measure(server, clients, seconds)
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", server.port))
        reader.sendall(f"GET {path}/events HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        if not reader.recv(12, socket.MSG_PEEK).endswith(b"200"):
            raise RuntimeError("The server refused the reader.")
        print("  waiting for the reader's socket to fill", file=sys.stderr)
        earlier = -1
        while (queued := _send_queue(server.port, reader.getsockname()[1])) > earlier:
            earlier = queued
            time.sleep(FILL_STEP_SECONDS)
        after = _measure(server, clients, seconds)
        queued = _send_queue(server.port, reader.getsockname()[1])
        backlog = _backlog(reader, httpx.get(table, trust_env=False).json()["version"])
    held = {
        "Held for the reader by the kernel, kB": queued / 1e3,
        "Held for the reader by the server, kB": (backlog - queued) / 1e3,
    }
    return {"No stalled reader": before | dict.fromkeys(held), "One at table 1": after | held}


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


def _backlog(reader: socket.socket, version: int) -> int:
    """Reads at last, and counts the bytes before that version. Resident memory would hide a small queue."""
    size = 0
    with reader.makefile("rb") as lines:
        for line in lines:
            if line.startswith(b"data: ") and json.loads(line[6:]).get("version", 0) >= version:
                return size
            size += len(line)
    raise RuntimeError("The server dropped the reader.")
