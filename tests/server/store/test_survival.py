"""Kills, lost replies, restarts, a database that won't write, and tables that everyone leaves."""

import time
from random import Random

import pytest

from core import codec
from core.match.record import Record
from server.store.models import Code
from tests.server.table_client import (
    Guest,
    api_of,
    eventually,
    four_people,
    hold_request,
    in_play,
    is_over,
    new_id,
    ok,
    play_until,
    refusal,
)


def test_each_acknowledged_move_is_in_the_record_once_whatever_fails(start_bones):
    bones, random = start_bones(BONES_RATE_LIMIT="off"), Random(1)
    # A match has at least 16 actions. Kills come before, during and after the commit.
    kills = {3: 0.0, 9: 0.002, 14: 0.05}
    with api_of(bones) as api:
        guests = four_people(api, rules={"target": 50})
        view, sent, acknowledged = guests[0].view(), [], []
        while not is_over(view):
            seat = random.choice(view["awaited"] or [0])
            guest = guests[seat]
            action = random.choice(guest.view()["legal"])
            body = {"id": new_id(), "version": view["version"], "action": action}
            if len(sent) in kills or random.random() < 0.3:
                with hold_request(bones, "POST", f"{guest.path}/actions", guest.headers, body):
                    time.sleep(kills.get(len(sent), 0.001))
                    if len(sent) in kills:
                        bones.stop()
                        bones.start()
                        assert guest.view()["version"] - view["version"] in (0, 1)
            view = ok(guest.post("/actions", body))
            assert view["version"] == body["version"] + 1
            sent.append((guest, body))
            acknowledged.append({**action, "seat": seat})
            earlier, repeat = random.choice(sent)
            assert ok(earlier.post("/actions", repeat))["version"] == view["version"]
        bones.stop()
        bones.start()
        record = guests[0].record()
    stored = [{k: v for k, v in event.items() if k != "end"} for event in record["events"] if "seat" in event]
    assert stored == [action for action in acknowledged if action["type"] in ("play", "pass", "lay_down")]
    assert codec.read(Record, record).match.winner == view["winner"]


@pytest.mark.slow
def test_a_timer_and_a_create_outlive_a_restart(start_bones):
    bones, create = start_bones(BONES_BOT_PAUSE="0"), {"name": "Eve", "id": new_id()}
    with api_of(bones) as api:
        made, guests = ok(api.post("/tables", json=create)), four_people(api, timer=10)
        view = play_until(guests, lambda view: view["moves"])
        (seat,) = view["awaited"]
        assert 0 < view["deadline"] - view["now"] <= 10.001
        bones.stop()
        bones.start()
        assert ok(api.post("/tables", json=create)) == made
        # No request is sent, so only the stored deadline can wake the table.
        newest = "SELECT version FROM tables WHERE code = :code"
        eventually(lambda: bones.sql(newest, code=guests[0].code) == [(view["version"] + 2,)])
        later = guests[seat].view()
        assert (later["seats"][seat]["stood_in"], later["moves"][1]["seat"]) == (True, seat)
        assert not guests[seat].do("back")["seats"][seat]["stood_in"]


def test_a_table_that_everyone_leaves_expires_and_its_games_stay_readable(start_bones):
    bones = start_bones(BONES_RATE_LIMIT="off")
    with api_of(bones) as api:
        guests = four_people(api, rules={"target": 500})
        view = play_until(guests, lambda view: view["games"] and in_play(view))
        guest, record = guests[view["awaited"][0]], guests[0].record()
        move = guest.view()["legal"][0]
        bones.stop()
        bones.env["BONES_IDLE_SECONDS"] = "0.5"
        bones.start()
        stream = guest.stream()
        expired = stream.wait(lambda view: view["expired"])
        stream.wait_for_end()
        assert (expired["hand"], expired["legal"], expired["totals"]) == ([], [], view["totals"])
        assert expired["deal_proof"] == view["deal_proof"]
        assert refusal(guest.send(move)) == (409, "table_expired")
        assert guest.spectator().record() == record
        assert len(codec.read(Record, record).match.finished) == 1


def test_a_failed_commit_gives_503_and_changes_nothing(start_bones):
    bones = start_bones()
    with api_of(bones) as api:
        host, request_id, action = Guest.create(api), new_id(), {"type": "timer", "seconds": 20}
        bones.sql("ALTER TABLE tables RENAME COLUMN due_at TO mislaid")
        assert refusal(host.send(action, 1, request_id)) == (503, "unavailable")
        assert (host.view()["version"], host.view()["timer"]) == (1, None)
        bones.sql("ALTER TABLE tables RENAME COLUMN mislaid TO due_at")
        view = ok(host.send(action, 1, request_id))
        assert (view["version"], view["timer"]) == (2, 20)


@pytest.mark.systems("linux", "darwin")
def test_open_streams_let_the_server_stop_and_no_secret_is_left_behind(start_bones):
    bones, ids = start_bones(), [new_id() for _ in range(5)]
    with api_of(bones) as api:
        made = ok(api.post("/tables", json={"name": "Ana", "id": ids[0]}))
        ana = Guest(api, made["code"], made["token"])
        ben = ana.invite("Ben", id=ids[1])
        moved, score = ok(ben.post("/token", {"id": ids[2]})), ok(api.post("/scores", json={"id": ids[3]}))
        ok(ana.send({"type": "timer", "seconds": 20}, request_id=ids[4]))
        assert refusal(ben.get()) == (401, "bad_token")
        stream = ana.stream()
        stream.wait(bool)
        written = b"".join(path.read_bytes() for path in bones.data_dir.iterdir())
        written += repr([bones.sql(f"SELECT * FROM {name}") for name in Code.metadata.tables]).encode()
        bones.ask_to_stop()
        stream.wait_for_end()
    assert bones.output.endswith(" INFO Stopped\n")
    assert ana.code.encode() in written
    for secret in (ana.token, ben.token, moved["token"], score["token"], *ids):
        assert secret.encode() not in written
        assert secret not in bones.output
