"""The stated limits on the desk's requests, and on how fast any may come."""

import asyncio
import json

import pytest
from starlette.requests import Request

from server.api import bodies
from server.api.refusals import BodyTooSlow
from tests.server.api.test_limits import until_refused
from tests.server.desk_client import Holder, creation
from tests.server.process import Bones
from tests.server.table_client import Guest, api_of, new_id, refusal
from tests.support.no_refill import NO_REFILL

FILE = {"format": "bones-tournament", "version": 1, "id": "one", "events": []}


def test_a_body_at_its_limit_is_taken_and_one_byte_more_is_refused(api):
    desk = Holder.drawn(api)
    change = {"id": "i" * 128, "event": {"type": "hold", "match": "W3"}}
    for path, body, most in [
        ("/tournaments", creation(2), 256_000),
        (f"{desk.path}/changes", change, 256_000),
        ("/tournaments/import", {"file": FILE}, 5_000_000),
    ]:
        content = json.dumps(body).ljust(most)
        assert api.post(path, content=content, headers=desk.headers).is_success
        assert refusal(api.post(path, content=f"{content} ", headers=desk.headers)) == (413, "body_too_large")


def test_a_card_may_report_on_a_match_ten_times(api):
    card = Holder.drawn(api, tables=1).card(1)
    sent = [card.post("/reports", match="W1", teams=["t1", "t4"], winner="t4") for _ in range(11)]
    assert (sent[9].is_success, refusal(sent[10])) == (True, (429, "too_many_reports"))


def test_a_body_that_stops_coming_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "BODY_SECONDS", 0.01)
    with pytest.raises(BodyTooSlow):
        asyncio.run(bodies.read_bytes(Request({"type": "http"}, asyncio.Event().wait), 100))


def test_each_rate_lets_its_burst_through_and_then_refuses(tmp_path):
    with Bones(tmp_path, command=NO_REFILL) as bones, api_of(bones) as api:
        host = Guest.create(api)
        stale = {"id": new_id(), "version": 0, "action": {"type": "begin"}}
        for send, burst in [
            (lambda: api.post("/tournaments/import", json={"file": FILE}), 20),
            (lambda: api.post("/rosters", content="Ana & Cruz"), 20),
            (lambda: host.post("/actions", stale), 300),
            (lambda: host.spectator().post("/seats", {"name": "Ben"}), 300),
        ]:
            passed, reply = until_refused(send, burst * 10)
            assert (passed >= burst, refusal(reply)) == (True, (429, "too_fast"))
