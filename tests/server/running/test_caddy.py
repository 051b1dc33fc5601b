"""The hosting guide's set-up, with real Caddy."""

import socket

import httpx
import pytest

from core.messages.tournament_file import MAX_BYTES
from server.api.limits import MISSES
from server.pages.qr import qr_code
from tests.server.desk_client import Holder
from tests.server.process import Bones
from tests.server.table_client import Stream, api_of, four_people, in_play, play_until, refusal
from tests.support.caddy import Caddy

pytestmark = pytest.mark.slow
TRUSTING = ("--trusted-proxy", "127.0.0.1")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Bones(tmp_path_factory.mktemp("bones"), TRUSTING)
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def caddy(tmp_path_factory, server):
    with Caddy(tmp_path_factory.mktemp("caddy"), [server.port]).running() as proxy:
        yield proxy


def direct(bones, source):
    transport = httpx.HTTPTransport(local_address=source)
    return httpx.Client(base_url=f"{bones.url}api/v1", transport=transport, trust_env=False)


def guess(api, claimed):
    return api.get(f"/codes/{claimed}", headers={"X-Forwarded-For": claimed}).status_code


def guess_until_refused(api):
    """Claims a new address each time. Only a limit on the real one can stop it."""
    for number in range(1, 2 * MISSES.burst):
        if guess(api, f"192.0.2.{number}") == 429:
            return number
    raise AssertionError("Each claimed address was believed")


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_each_move_reaches_a_stream_before_the_next_is_made(caddy, method):
    with caddy.api() as api:
        guests = four_people(api)
        stream = Stream(api, f"{guests[3].path}/events", guests[3].headers, method)
        for moves in range(1, 6):
            view = play_until(guests, lambda view, moves=moves: in_play(view) and len(view["moves"]) >= moves)
            assert stream.wait(lambda seen, view=view: seen["version"] == view["version"])["moves"]
        assert not stream.ended
        stream.hang_up()
    assert not any(guest.token in caddy.log.read_text() for guest in guests)


def test_a_client_is_limited_by_its_own_address_whatever_it_claims(caddy, server):
    with caddy.api("127.0.0.2") as guesser, caddy.api("127.0.0.3") as neighbour:
        assert guess_until_refused(guesser) > MISSES.burst
        assert guess(neighbour, "127.0.0.2") == 404


def test_a_client_that_goes_round_the_proxy_is_not_believed(server):
    with direct(server, "127.0.0.4") as guesser:
        assert guess_until_refused(guesser) > MISSES.burst


def test_nobody_is_believed_unless_named(tmp_path):
    plain = Bones(tmp_path, env={"FORWARDED_ALLOW_IPS": "*"})
    plain.start()
    try:
        with api_of(plain) as api:
            code = Holder.drawn(api).code
            board = api.get(
                f"{plain.url}t/{code}", headers={"X-Forwarded-Proto": "https", "Host": "bones.test"}
            )
            assert qr_code(f"http://bones.test/t/{code}/teams") in board.text
            assert guess_until_refused(api) > MISSES.burst
    finally:
        plain.stop()


def test_the_app_and_its_links_are_https(caddy):
    with caddy.api() as api:
        assert "<title>Bones" in api.get(caddy.url).text
        code = Holder.drawn(api).code
        board = api.get(f"{caddy.url}t/{code}", headers={"X-Forwarded-Proto": "http", "Host": "bones.test"})
        assert qr_code(f"https://bones.test/t/{code}/teams") in board.text
        moved = api.get(f"http://127.0.0.1:{caddy.plain_port}/t/{code}")
        assert (moved.status_code, moved.headers["Location"]) == (308, f"https://127.0.0.1/t/{code}")


@pytest.mark.postgresql
def test_play_goes_on_while_each_of_two_servers_restarts(start_bones, tmp_path):
    first = start_bones(*TRUSTING)
    second = start_bones(*TRUSTING, "--database", first.database)
    with Caddy(tmp_path, [first.port, second.port]).running() as proxy, proxy.api() as api:
        guests = four_people(api)
        streams, view = [guest.stream() for guest in guests], play_until(guests, in_play)
        for stream in streams:
            stream.wait(lambda seen: seen["version"] == view["version"])
        first.ask_to_stop()
        proxy.wait_until_it_misses(first.port)
        play_until(guests, lambda view: len(view["moves"]) >= 3)
        first.start()
        second.ask_to_stop()
        proxy.wait_until_it_misses(second.port)
        play_until(guests, lambda view: len(view["moves"]) >= 6)
        for stream in streams:
            stream.wait_for_end()


def test_browsers_are_offered_http2(caddy):
    trust = caddy.trust()
    trust.set_alpn_protocols(["h2", "http/1.1"])
    with trust.wrap_socket(
        socket.create_connection(("127.0.0.1", caddy.port)), server_hostname="127.0.0.1"
    ) as link:
        assert link.selected_alpn_protocol() == "h2"


def test_the_largest_tournament_file_gets_through(caddy):
    with caddy.api() as api:
        assert refusal(api.post("/tournaments/import", content=b" " * MAX_BYTES))[1] == "bad_json"
