"""A live score from a real table."""

import json

import pytest

from core import codec
from core.match.record import Record
from core.messages.scores import ScoreView
from tests.server.table_client import Guest, Stream, new_id, ok, refusal
from tests.support.cases import SAMPLES, record_json
from tests.support.positions import deal


def scored(*points):
    return record_json(*({"type": "score", "team": 0, "points": each} for each in points))


class Keeper:
    def __init__(self, api):
        self.api, self.create = api, {"id": new_id()}
        self.made = ok(api.post("/scores", json=self.create))
        self.path = f"/scores/{self.made['code'].lower()}"
        self.headers = {"Authorization": f"Bearer {self.made['token']}"}

    def put(self, version, record):
        return self.api.put(self.path, json={"version": version, "record": record}, headers=self.headers)


@pytest.fixture
def keeper(api):
    return Keeper(api)


def test_a_score_is_made_once_and_is_no_table(api, keeper):
    assert ok(api.post("/scores", json=keeper.create)) == keeper.made
    assert ok(api.get(f"/codes/{keeper.made['code']}")) == {"kind": "score"}
    assert ok(api.get(keeper.path)) == {"version": 0, "record": None, "totals": [0, 0], "winner": None}
    assert refusal(api.get(f"/tables/{keeper.made['code']}")) == (404, "unknown_code")
    assert refusal(api.get(f"/scores/{Guest.create(api).code}")) == (404, "unknown_code")


def test_readers_follow_the_newest_version(api, keeper):
    stream = Stream(api, f"{keeper.path}/events", {})
    stream.wait(lambda score: score["record"] is None)
    assert ok(keeper.put(0, scored(41)))["totals"] == [41, 0]
    newest = ok(keeper.put(2**40, scored(41, 120)))
    assert (newest["totals"], newest["winner"], len(newest["record"]["events"])) == ([161, 0], 0, 2)
    assert (
        ok(keeper.put(2**40, scored(5))) == ok(keeper.put(7, scored(5))) == ok(api.get(keeper.path)) == newest
    )
    assert stream.wait(lambda score: score["winner"] == 0) == newest


def test_only_a_legal_real_table_record_of_a_modest_size_is_taken(api, keeper):
    dealt = record_json({"type": "start", "team": 0}, codec.write(deal()))
    assert refusal(keeper.put(1, dealt)) == (422, "not_real_table")
    assert refusal(keeper.put(1, scored(271))) == (422, "too_many_points")
    assert refusal(keeper.put(1, None)) == (422, "bad_field")
    assert refusal(keeper.put(1, scored(5) | {"note": "x" * 64_000})) == (413, "body_too_large")
    assert ok(api.get(keeper.path))["record"] is None


def test_only_the_keeper_writes(api, keeper):
    for keeper.headers in ({}, Keeper(api).headers):
        assert refusal(keeper.put(1, scored(5))) == (401, "bad_token")
        assert refusal(api.delete(keeper.path, headers=keeper.headers)) == (401, "bad_token")


def test_sharing_stops_for_good(api, keeper):
    ok(keeper.put(1, scored(5)))
    stream = Stream(api, f"{keeper.path}/events", {})
    assert [api.delete(keeper.path, headers=keeper.headers).status_code for _ in range(2)] == [204, 204]
    stream.wait_for_end()
    for response in (
        api.get(keeper.path),
        keeper.put(2, scored(6)),
        api.get(f"/codes/{keeper.made['code']}"),
    ):
        assert refusal(response) == (404, "unknown_code")
    assert refusal(api.post("/scores", json=keeper.create)) == (409, "token_revoked")


def test_a_score_says_when_it_last_changed_by_the_servers_clock(api, keeper):
    before = ok(api.get("/clock"))["now"]
    first = ok(keeper.put(1, scored(5)))["updated_at"]
    assert before - 0.001 <= first <= ok(api.get("/clock"))["now"] + 0.001
    assert ok(api.get(keeper.path))["updated_at"] == first < ok(keeper.put(2, scored(6)))["updated_at"]


def test_watchers_get_a_total_for_each_of_three(keeper):
    three = json.loads((SAMPLES / "match-v1-three-players.json").read_bytes())
    view = codec.read(ScoreView, ok(keeper.put(1, three)))
    assert (view.totals, view.winner, view.record) == ((36, 0, 103), 2, codec.read(Record, three))
