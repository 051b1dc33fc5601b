"""Each stream answers POST as it does GET, and the app asks by POST."""

import asyncio

import httpx
import pytest

from app.client.server import Server
from tests.server.good_calls import RECORD, desk, score
from tests.server.table_client import Guest, Stream, four_people, in_play, ok, play_until, refusal


class Watched(httpx.AsyncHTTPTransport):
    """Notes how each stream is asked for."""

    def __init__(self):
        super().__init__()
        self.methods = []

    async def handle_async_request(self, request):
        if request.url.path.endswith("/events"):
            self.methods.append(request.method)
        return await super().handle_async_request(request)


def test_a_table_streams_each_seat_its_own_view(api):
    guests = four_people(api)
    readers = [guests[1], guests[0].spectator()]
    streams = [Stream(api, f"{reader.path}/events", reader.headers, "POST") for reader in readers]
    version = play_until(guests, lambda view: in_play(view) and view["moves"])["version"]
    for reader, stream in zip(readers, streams, strict=True):
        view = stream.wait(lambda seen: seen["version"] == version)
        assert view | {"now": 0} == reader.view() | {"now": 0}
        assert stream.response.headers["X-Accel-Buffering"] == "no"  # Or nginx would hold events back.
    for stream in streams:  # Only now, since who is here decides who hosts.
        stream.hang_up()
    stranger = Guest(api, guests[0].code, Guest.create(api).token)
    assert refusal(api.post(f"{stranger.path}/events", headers=stranger.headers)) == refusal(
        stranger.get("/events")
    )


def test_a_score_and_a_tournament_stream_their_changes(api):
    keeper, organiser = score(api), desk(api)
    scores, states = (
        Stream(api, path, {}, "POST")
        for path in (f"/scores/{keeper.code}/events", f"{organiser.path}/events")
    )
    headers = {"Authorization": f"Bearer {keeper.token}"}
    ok(api.put(f"/scores/{keeper.code}", json={"version": 1, "record": RECORD}, headers=headers))
    state = ok(organiser.post("/matches/W1/result", winner="t1", score=[150, 9]))
    assert scores.wait(lambda seen: seen["totals"] == [41, 0])
    assert states.wait(lambda seen: seen["version"] == state["version"])
    scores.hang_up()
    states.hang_up()


@pytest.mark.sqlite
def test_the_app_asks_by_post(api, common_bones, monkeypatch):
    transport, code, drops = Watched(), Guest.create(api).code, []
    monkeypatch.setattr("app.client.server.open_transport", lambda: transport)

    async def first_event():
        events = asyncio.Queue()
        following = asyncio.create_task(
            Server(common_bones.url).follow(
                f"tables/{code}/events", "", lambda _name, data: events.put(data), drops.append
            )
        )
        try:
            return await asyncio.wait_for(events.get(), 60)
        finally:
            following.cancel()

    assert asyncio.run(first_event())["code"] == code
    assert (transport.methods, drops) == (["POST"], [])
