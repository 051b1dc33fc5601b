"""Each stated limit, and what a malformed request gets."""

import asyncio
from contextlib import ExitStack

import pytest

from core.match.rules import Rules
from core.match.seats import Seat
from server.api import limits
from server.api.limits import Limiter, Rate
from server.api.refusals import TooFast
from server.api.streams import HEARTBEAT_GROUPS, EventStream, Streams
from server.process.listening import allow_many_connections
from server.tables.live import LiveTable, TableFeed, moment_with
from server.tables.state import Person
from server.tables.steps import lobby, requests
from tests.server.table_client import Guest, api_of, hold_request, ok, refusal

pytestmark = pytest.mark.sqlite  # Nothing here depends on the kind of database.

BAD_BODIES = {
    b"": "bad_json",
    b"[]": "bad_json",
    b'{"name": "\xff"}': "bad_json",
    b"[" * 5000: "bad_json",
    b"{}": "missing_field",
    b'{"name": "  "}': "bad_field",
    b'{"name": "A\\u0000"}': "bad_field",
    b'{"name": "\\ud800"}': "bad_field",
    b'{"name": "%b"}' % (b"n" * 25): "bad_field",
    b'{"name": "Ana", "id": ""}': "bad_field",
    b'{"name": "Ana", "id": "%b"}' % (b"i" * 129): "bad_field",
    b'{"name": "Ana", "timer": 9}': "bad_field",
    b'{"name": "Ana", "timer": NaN}': "bad_field",
    b'{"name": "Ana", "rules": {"pollona": true}}': "unknown_rule",
}


def until_refused(send, most):
    """How many requests passed, and the first refusal for rate."""
    return next((count, reply) for count in range(most) if (reply := send()).status_code == 429)


@pytest.mark.parametrize("body", BAD_BODIES, ids=range(len(BAD_BODIES)))
def test_a_malformed_request_is_named(api, body):
    assert refusal(api.post("/tables", content=body)) == (422, BAD_BODIES[body])


@pytest.mark.parametrize(
    "action", [None, 7, [], {}, {"type": []}, {"type": "play"}, {"type": "sit", "seat": 4}]
)
def test_a_malformed_action_is_refused(api, action):
    assert refusal(Guest.create(api).send(action))[0] == 422


@pytest.mark.postgresql  # As well, since it is stored.
def test_a_name_at_the_limit_stays_text(api):
    name = '<b>"Íñigo" & שרה</b> 🁫🁫🁫'
    assert Guest.create(api, name).view()["seats"][0]["name"] == name


def test_a_large_body_is_refused_with_or_without_a_stated_length(api):
    body = b'{"name": "Ana"}'.ljust(limits.MAX_BODY)
    assert api.post("/tables", content=body).status_code == 201
    for content in (body + b" ", iter([body, b" "])):
        assert refusal(api.post("/tables", content=content)) == (413, "body_too_large")


def test_a_seats_oldest_stream_gives_way(api):
    host = Guest.create(api)
    oldest, *others = [host.stream() for _ in range(limits.STREAMS_PER_TOKEN + 1)]
    oldest.wait_for_end()
    host.invite("Ben")
    assert all(stream.wait(lambda view: view["version"] == 2) for stream in others)


def test_a_hall_fits_within_the_limits_and_a_flood_does_not(start_bones):
    bones = start_bones()
    allow_many_connections()
    with api_of(bones) as api, ExitStack() as held:
        hosts = [Guest.create(api) for _ in range(50)]
        phones = [*hosts, *(host.invite("Ben") for host in hosts for _ in range(3))]
        for guest in phones * 3:
            stream = held.enter_context(hold_request(bones, "GET", f"{guest.path}/events", guest.headers))
            assert stream.recv(12) == b"HTTP/1.1 200"
        host = hosts[0]
        assert refusal(host.spectator().get("/events")) == (429, "too_many_open")

        passed, reply = until_refused(lambda: host.post("/reactions", {"reaction": "wow"}), 100)
        assert (passed >= limits.REACTIONS.burst, refusal(reply)) == (True, (429, "too_fast"))
        assert hosts[1].post("/reactions", {"reaction": "wow"}).status_code == 204

        passed, reply = until_refused(lambda: api.post("/tables", json={"name": "Eve"}), 150)
        assert 50 + passed >= limits.CREATIONS.burst
        assert int(reply.headers["Retry-After"]) >= 1

        assert ok(host.attempt("timer", seconds=20))["timer"] == 20


def test_an_allowance_refills_and_is_then_forgotten(monkeypatch):
    limiter, rate, now = Limiter(enabled=True), Rate("taps", 3, 0.5), [100.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    for _tap in range(3):
        limiter.spend(rate, "ana")
    with pytest.raises(TooFast, match="in 2 s"):
        limiter.spend(rate, "ana")
    limiter.spend(rate, "ben")
    now[0] += 2
    limiter.spend(rate, "ana")
    limiter.forget_full()
    assert list(limiter._full_at) == [("taps", "ana")]


def test_a_stalled_reader_holds_nothing_and_then_skips_to_the_newest():
    moment, sent = moment_with(frozenset()), []
    table = LiveTable(lobby.open_table("AAAAAA", Person("Ana", "0"), Rules(), None, moment))

    async def scene():
        streams, reading = Streams(Limiter(enabled=True)), asyncio.Event()

        async def send(message):
            if message.get("body"):
                sent.append(message["body"])
                await reading.wait()

        task = asyncio.create_task(
            EventStream(streams, "", TableFeed(table, None, table.state.code))({}, asyncio.Future, send)
        )
        await asyncio.sleep(0)
        for number in range(500):
            table.show(requests.move_token(table.state, str(number), str(number + 1), moment))
            table.react(Seat.SOUTH, "wow")
            for _group in range(HEARTBEAT_GROUPS):
                streams.beat()
            await asyncio.sleep(0)
        reading.set()
        await asyncio.sleep(0)
        streams.close()
        await task

    asyncio.run(scene())
    _, caught_up = sent
    assert (caught_up.count(b'"version"'), caught_up.count(b"event: reaction")) == (1, 8)
    assert b'"version":501' in caught_up
    assert caught_up.endswith(b"\n\n: heartbeat\n\n")
    assert not table.feeds
