"""Two real processes on one PostgreSQL database, with each request free to go to either."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle

import pytest

from core import codec
from core.match.record import Record
from tests.server.api.test_wrong_codes import use_up_guesses
from tests.server.desk_client import Holder, match_in, publish, sit_down
from tests.server.process import started_together
from tests.server.table_client import (
    Guest,
    Stream,
    api_of,
    eventually,
    four_people,
    in_play,
    is_over,
    new_id,
    ok,
    one_with_bots,
    play_until,
    refusal,
)
from tests.server.tournaments.test_deleting import busy_evening


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    """They start at once on an empty database, so each test also shows that this is safe."""
    with started_together(tmp_path_factory.mktemp("league"), postgres.new_database()) as pair:
        yield pair
        assert not [server.output for server in pair if "Traceback" in server.output]


@pytest.fixture
def here(servers):
    with api_of(servers[0]) as client:
        yield client


@pytest.fixture
def there(servers):
    with api_of(servers[1]) as client:
        yield client


def via(api, client):
    return type(client)(api, client.code, client.token)


def at_once(call, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(call, items))


@contextmanager
def deaf(server):
    """Its connections are cut, and it can't make new ones until the block ends."""
    os.kill(server.pid, signal.SIGSTOP)
    try:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        assert server.sql(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        yield
    finally:
        os.kill(server.pid, signal.SIGCONT)


def test_a_match_is_played_across_both_and_each_stream_follows(here, there):
    guests = four_people(here, rules={"target": 50})
    guests[1], guests[2] = via(there, guests[1]), via(there, guests[2])
    streams = [guest.stream() for guest in guests]
    last = play_until(guests, is_over)
    for stream in streams:
        assert stream.wait(is_over)["totals"] == last["totals"]
        versions = [view["version"] for view in stream.named()]
        assert versions == sorted(versions)
    assert guests[0].record() == guests[1].record()
    assert guests[1].do("rematch")["match_id"] == streams[0].wait(lambda v: not is_over(v))["match_id"]


def test_a_request_repeated_on_the_other_server_changes_nothing(here, there):
    create = {"name": "Ana", "id": new_id()}
    made, again = at_once(lambda api: ok(api.post("/tables", json=create)), [here, there])
    assert made == again
    body = {"id": new_id(), "version": 1, "action": {"type": "timer", "seconds": 20}}
    anas = [Guest(api, made["code"], made["token"]) for api in (here, there) * 3]
    views = at_once(lambda ana: ok(ana.post("/actions", body)), anas)
    assert {(view["version"], view["timer"]) for view in views} == {(2, 20)}


def test_of_two_partners_who_open_at_once_one_stands(here, there):
    for _table in range(5):
        guests = four_people(here)
        first, second = (guests[seat] for seat in play_until(guests, in_play)["awaited"])
        openers = [(guest, guest.view()) for guest in (first, via(there, second))]
        moves = [partial(guest.send, view["legal"][0], view["version"]) for guest, view in openers]
        replies = at_once(lambda move: move(), moves)
        won, lost = sorted(replies, key=lambda reply: reply.status_code)
        assert refusal(lost) == (409, "stale_version")
        assert lost.json()["view"]["moves"] == ok(won)["moves"] == first.view()["moves"]
        assert len(ok(won)["moves"]) == 1


def test_a_moved_seat_is_refused_everywhere_at_once(here, there):
    ana = Guest.create(here)
    stream = via(there, ana).stream()
    moved = ok(ana.post("/token", {"id": new_id()}))
    assert refusal(via(there, ana).send({"type": "back"}, 1)) == (401, "bad_token")
    assert Guest(there, ana.code, moved["token"]).do("timer", seconds=20)["seat"] == 0
    stream.wait_for_end()


def test_presence_and_reactions_cross_over(here, there):
    ana, ben, *_ = four_people(here)
    anas, bens = ana.stream(), via(there, ben).stream()
    for stream in (anas, bens):
        stream.wait(lambda news: news["present"] == [0, 1], "presence")
    ana.post("/reactions", {"reaction": "wow"})
    assert bens.wait(bool, "reaction") == anas.wait(bool, "reaction") == {"seat": 0, "reaction": "wow"}
    bens.hang_up()
    anas.wait(lambda news: news["present"] == [0], "presence")
    assert len(anas.named("reaction")) == 1


def test_each_bot_move_is_made_once_though_both_hold_the_table(servers, here, there):
    ana = one_with_bots(here, rules={"target": 50})
    watcher, mine = via(there, ana).spectator().stream(), ana.stream()
    version = ana.do("begin")["version"]
    while not is_over(view := mine.wait(lambda v: v["version"] >= version and (v["legal"] or is_over(v)))):  # noqa: B023
        version = ok(via((here, there)[version % 2], ana).send(view["legal"][0], view["version"]))["version"]
    assert watcher.wait(is_over)["version"] == view["version"]
    assert codec.read(Record, ana.record()).match.winner == view["winner"]
    stored = servers[0].sql("SELECT version FROM table_changes WHERE code = :code", code=ana.code)
    assert sorted(stored) == [(number,) for number in range(1, view["version"] + 1)]


def test_when_one_dies_the_other_fires_its_timer_and_misses_its_people(servers, here, there):
    guests = four_people(here, timer=10)
    (seat,) = play_until(guests, lambda view: view["moves"])["awaited"]
    guests[seat].stream()
    watcher = via(there, guests[0]).spectator().stream()
    watcher.wait(lambda news: news["present"] == [seat], "presence")
    servers[0].stop()
    try:
        assert watcher.wait(lambda view: len(view["moves"]) >= 2)["seats"][seat]["stood_in"]
        watcher.wait(lambda news: news["present"] == [], "presence")
    finally:
        servers[0].start()


def test_a_server_that_lost_its_listening_connection_catches_up(servers, here, there):
    ana, desk = Guest.create(here), Holder.drawn(here)
    keeper = ok(desk.card(2).post("/matches/W2/keeper"))
    table, board = via(there, ana).stream(), via(there, desk).stream()
    score = Stream(there, f"/scores/{keeper['code']}/events", {})
    with deaf(servers[1]):
        ana.do("timer", seconds=20)
        ok(desk.result("W1", "t4"))
        ok(publish(here, keeper, 1, 41))
    table.wait(lambda view: view["timer"] == 20)
    board.wait(lambda state: match_in(state, "W1")["winner"] and match_in(state, "W2")["live"] == [0, 41])
    score.wait(lambda view: view["totals"] == [0, 41])


def test_with_the_database_down_requests_get_503_and_then_recover(postgres, servers, here, there):
    ana, desk = Guest.create(here), Holder.drawn(here)
    stream, request_id, action = via(there, ana).stream(), new_id(), {"type": "timer", "seconds": 20}
    postgres.stop()
    try:
        replies = [ana.send(action, 1, request_id), ana.get(), desk.result("W1", "t1")]
        replies += [here.post("/tables", json={"name": "Eve"}), there.get(f"{servers[1].url}healthz")]
        assert {refusal(reply) for reply in replies} == {(503, "unavailable")}
        assert here.get(f"{servers[0].url}t/{desk.code}").status_code == 503
    finally:
        postgres.start()
    assert ok(ana.send(action, 1, request_id))["version"] == 2
    stream.wait(lambda view: view["timer"] == 20)
    assert there.get(f"{servers[1].url}healthz").status_code == 200


def test_a_row_that_a_frozen_server_has_locked_holds_up_only_its_own_table(servers, here):
    stuck, free, action = Guest.create(here), Guest.create(here), {"type": "timer", "seconds": 20}
    import psycopg

    with psycopg.connect(servers[0].database) as frozen:
        frozen.execute("SELECT FROM tables WHERE code = %s FOR UPDATE", [stuck.code])
        replies = at_once(lambda guest: guest.send(action, 1), [stuck, free])
        assert (refusal(replies[0]), ok(replies[1])["timer"]) == ((503, "unavailable"), 20)
    assert ok(stuck.send(action, 1))["version"] == 2


def test_a_hand_over_loses_no_record_that_was_acknowledged(here, there):
    card = Holder.drawn(here, rules={"target": 500}).card(1)
    keeper = ok(card.post("/matches/W1/keeper"))
    for first in range(1, 100, 10):
        ok(publish(here, keeper, first, first))
        acts = [partial(publish, here, keeper, n, n) for n in range(first + 1, first + 5)]
        *published, heir = at_once(
            lambda act: act(), [*acts, partial(via(there, card).post, "/matches/W1/keeper")]
        )
        keeper, acknowledged = ok(heir), [reply.json()["version"] for reply in published if reply.is_success]
        assert keeper["record"]["events"][0]["points"] >= max([first, *acknowledged])


def test_two_desks_at_once_lose_no_result(here, there):
    desk = Holder.drawn(here, 16)
    board = via(there, desk).stream()
    first_round = [match for match in desk.state()["matches"] if all(match["teams"])]
    results = [
        partial(via(api, desk).result, match["id"], match["teams"][0])
        for api, match in zip(cycle([here, there]), first_round)
    ]
    at_once(lambda result: ok(result()), results)
    state = board.wait(lambda state: sum(match["state"] == "done" for match in state["matches"]) == 8)
    assert (state["version"], state["matches"]) == (3 + 8, desk.state()["matches"])


def test_keys_keepers_and_the_hall_check_hold_on_both(servers, here, there):
    desk = Holder.drawn(here)
    card, revoked, board = desk.card(1), via(there, desk.card(2)), via(there, desk).stream()
    renewed = at_once(lambda api: via(api, desk).post("/cards/2/revoke"), [here, there])
    assert {reply.status_code for reply in renewed} <= {200, 409}
    assert refusal(revoked.get("/card")) == (401, "bad_token")
    assert desk.card(2).token in [reply.json().get("token") for reply in renewed]

    first = ok(card.post("/matches/W1/keeper"))
    ok(publish(here, first, 1, 41))
    board.wait(lambda state: match_in(state, "W1")["live"] == [0, 41])
    watcher = Stream(here, f"/scores/{first['code']}/events", {})
    assert ok(via(there, card).post("/matches/W1/keeper"))["record"]["events"][0]["points"] == 41
    watcher.wait_for_end()
    assert refusal(publish(here, first, 2, 50)) == (401, "bad_token")

    assert here.get(f"{servers[0].url}t/{desk.code}/check/abc").status_code == 200
    eventually(lambda: ok(via(there, desk).get("/check/abc"))["reached"])


def test_an_online_match_gets_one_table_and_reports_once(here, there):
    desk = Holder.drawn(here, rules={"target": 50})
    board = desk.stream()
    tables = at_once(lambda api: ok(via(api, desk).post("/matches/W1/online")), [here, there] * 2)
    (code,) = {table["code"] for table in tables}
    view = play_until(sit_down(there, code), is_over)
    assert (
        match_in(board.wait(lambda state: match_in(state, "W1")["winner"]), "W1")["score"] == view["totals"]
    )
    assert [event["type"] for event in ok(via(there, desk).get("/file"))["events"]].count("report") == 1


def test_a_tournament_deleted_on_one_server_ends_on_the_other(here, there):
    desk, paths = busy_evening(here)
    streams = [Stream(there, f"{path}/events", {}) for path in paths]
    assert here.delete(desk.path, headers=desk.headers).status_code == 204
    assert via(there, desk).result("W1", "t1").status_code == 404
    for stream, path in zip(streams, paths, strict=True):
        stream.wait_for_end()
        assert there.get(path).status_code == 404


def test_a_code_used_at_one_server_passes_the_others_limit_on_guesses(postgres, start_bones):
    url = postgres.new_database()
    with api_of(start_bones("--database", url)) as here, api_of(start_bones("--database", url)) as there:
        desk = Holder.drawn(here)
        use_up_guesses(there)
        assert there.get(desk.path).status_code == 200
