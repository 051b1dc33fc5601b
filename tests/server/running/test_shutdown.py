"""Stopping a server that is in use."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import pytest

from tests.server.desk_client import Holder
from tests.server.process import Bones, after, free_port
from tests.server.table_client import PATIENCE, Guest, api_of, four_people, hold_request, new_id, ok, refusal

# Windows has no signal that one process can send to stop another in good order.
pytestmark = pytest.mark.systems("linux", "darwin")

# Python ignores an exception in `__del__`, as it does in parts of each import.
SIGNALLED_IN_AN_IMPORT = """
import signal, sys
from server.cli import cli

class Signalling:
    def __del__(self):
        signal.raise_signal(how)

how = int(sys.argv.pop(1))
sys.addaudithook(lambda event, values: event == "import" and values[0] == "uvicorn" and Signalling())
cli()
"""
IMPATIENT = """
from server.process import web_server
from server.store import database
database.TIMEOUT_SECONDS, web_server._EXIT_SECONDS = 4, 2
"""


def play_until_cut_off(guests):
    """Gives the last version that was acknowledged."""
    random, view = Random(0), guests[0].view()
    while True:
        try:
            guest = guests[random.choice(view["awaited"] or [view["host"]])]
            view = ok(guest.send(random.choice(guest.view()["legal"]), view["version"]))
        except httpx.TransportError:
            return view["version"]


def read_to_end(connection):
    with connection, connection.makefile("rb") as reply:
        return reply.read()


def test_streams_end_cleanly_and_each_stored_move_was_acknowledged(start_bones, database_kind):
    how = {"sqlite": signal.SIGINT, "postgresql": signal.SIGTERM}[database_kind]
    bones = start_bones(fresh=database_kind == "sqlite", BONES_RATE_LIMIT="off")
    with api_of(bones) as api, ThreadPoolExecutor() as pool:
        tables = [four_people(api, rules={"target": 500}) for _ in range(3)]
        score = ok(api.post("/scores", json={"id": new_id()}))["code"]
        paths = [tables[0][0].path, f"/scores/{score}", Holder.drawn(api).path]
        streams = [hold_request(bones, "GET", f"{path}/events", {}) for path in paths]
        endings = [pool.submit(read_to_end, stream) for stream in streams]
        playing = [pool.submit(play_until_cut_off, guests) for guests in tables]
        try:
            tables[0][0].stream().wait(lambda view: view["version"] > 12)
        finally:
            status = bones.ask_to_stop(how)
        assert status == 0
        for ending in endings:
            assert b"data: " in ending.result()
            assert ending.result().endswith(b"\n\n\r\n0\r\n\r\n")
        acknowledged = [each.result() for each in playing]
        logged = re.findall(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (\w+ \w+)", bones.output, re.MULTILINE)
        assert logged == ["INFO Started", "INFO Stopping", "INFO Stopped"]
        bones.fresh = False
        bones.start()
        assert [guests[0].view()["version"] for guests in tables] == acknowledged


@pytest.mark.sqlite
def test_a_request_under_way_is_answered_and_a_stalled_one_is_dropped(bones):
    body = json.dumps({"name": "Ana", "id": new_id()}).encode()
    head = f"POST /api/v1/tables HTTP/1.1\r\nHost: a\r\nContent-Length: {len(body)}\r\n"
    slow, stalled = (socket.create_connection(("127.0.0.1", bones.port), PATIENCE) for _ in range(2))
    for connection in (slow, stalled):
        connection.sendall(head.encode() + b"Expect: 100-continue\r\n\r\n")
        assert b"100 Continue" in connection.recv(100)
    with api_of(bones) as api, ThreadPoolExecutor() as pool:
        stream = Holder.drawn(api).stream()
        status = pool.submit(bones.ask_to_stop)
        stream.wait_for_end()
        slow.sendall(body)
        assert read_to_end(slow).startswith(b"HTTP/1.1 201")
        assert (read_to_end(stalled), status.result()) == (b"", 0)
    assert "WARNING Dropping connections that are still open after 3 s: 1\n" in bones.output
    assert "ERROR" not in bones.output


@pytest.mark.postgresql
def test_a_database_that_hangs_gives_503_and_doesnt_hold_up_the_stop(new_database, tmp_path):
    own = "datname = current_database() AND application_name = 'bones'"
    with Bones(tmp_path, ("--database", new_database()), after(IMPATIENT)) as bones, api_of(bones) as api:
        ana = Guest.create(api)
        backends = [pid for (pid,) in bones.sql(f"SELECT pid FROM pg_stat_activity WHERE {own}")]
        try:
            for pid in backends:
                os.kill(pid, signal.SIGSTOP)
            assert refusal(ana.send({"type": "timer", "seconds": 20}, 1)) == (503, "unavailable")
            assert bones.ask_to_stop() == 1
        finally:
            for pid in backends:
                os.kill(pid, signal.SIGCONT)
    assert "without waiting for the database" in bones.output


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl+C"])
def test_it_can_be_stopped_while_it_starts(tmp_path, how):
    options = ["--no-browser", "--port", str(free_port()), "--data", tmp_path]
    command = [sys.executable, "-c", SIGNALLED_IN_AN_IMPORT, str(how.value), *options]
    server = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert server.stdout.splitlines() == ["Getting the app ready. The first start takes a few seconds."]
    assert (server.returncode, server.stderr) == (0, "")
