"""People who leave an online table, vanish from it, or come to it late."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import codec
from core.match.record import Record
from core.match.rules import Rules
from core.match.seats import Seat
from server.tables.steps import play, timers
from tests.server.table_client import (
    Guest,
    four_people,
    is_over,
    new_id,
    ok,
    one_with_bots,
    play_until,
    refusal,
)
from tests.support.online_tables import Scene

pytestmark = pytest.mark.sqlite  # Nothing here depends on the kind of database.

SEAT = st.integers(0, 3)


def stood_in(view):
    return [number for number, seat in enumerate(view["seats"]) if seat["stood_in"]]


def connected(guests):
    streams = [guest.stream() for guest in guests]
    streams[0].wait(lambda event: len(event["present"]) == len(guests), "presence")
    return streams


def begun(present, **options):
    scene = Scene(rules=Rules(five_doubles=False), **options)
    scene.present = set(present)
    scene.do(0, "begin")
    return scene


def replaced(state):
    return [seat for seat, person in state.people.items() if person.stood_in]


@pytest.mark.parametrize("how", ["leaves", "hangs up"])
def test_a_vote_passes_when_the_one_who_has_not_voted_goes(api, how):
    ana, ben, cruz, _ = guests = four_people(api)
    ana.do("begin")
    anas, _, cruzs = connected(guests[:3])
    ana.do("vote_out", seat=3)
    assert stood_in(ben.do("vote_out", seat=3)) == []
    if how == "leaves":
        assert stood_in(cruz.do("leave")) == [2, 3]
    else:
        cruzs.hang_up()
        assert stood_in(anas.wait(stood_in)) == [3]


def test_a_vote_passes_when_the_timer_takes_the_one_who_has_not_voted():
    scene = begun({0, 1, 2}, timer=10)
    for seat in (0, 1, 3):
        scene.do(seat, "ready")
    for seat in (0, 1):
        scene.do(seat, "vote_out", seat=3)
    scene.wake()
    assert replaced(scene.state) == [2, 3]


def test_two_who_walk_away_from_open_streams_do_not_keep_each_other_in():
    scene = begun({0, 1, 2, 3})
    for voter in (0, 1):
        for gone in (2, 3):
            scene.do(voter, "vote_out", seat=gone)

    def after(seconds):
        return replaced(timers.recount(scene.state, scene.now + seconds, scene.moment.present))

    assert (after(timers.ANSWER_SECONDS - 1), after(timers.ANSWER_SECONDS)) == ([], [2, 3])
    scene.do(2, "back")
    assert after(3600) == []


@given(st.sets(SEAT), st.lists(st.tuples(SEAT, st.sampled_from(["vote_out", "leave"]), SEAT), max_size=12))
def test_a_vote_only_ever_waits_for_someone_who_is_here(present, steps):
    scene = begun(present)
    for seat, kind, target in steps:
        if seat != target:
            scene.do(seat, kind, seat=target)
        people = scene.state.people
        here = present - set(replaced(scene.state))
        assert all(here - {seat, *people[seat].votes} for seat in people if people[seat].votes)


def test_a_phone_that_adds_randomness_from_a_pocket_keeps_its_stand_in():
    scene = Scene(rules=Rules(target=50))
    scene.do(0, "begin")
    while scene.state.table.awaited:
        scene.move_at_random()
    scene.history.append(play.stand_in(scene.state, Seat.WEST))
    scene.do(0, "rematch")
    scene.do(3, "random", value="a" * 64, chain_end=scene.state.setup.chain_end)
    assert (replaced(scene.state), scene.state.values) == ([3], ("a" * 64,))


def test_someone_who_is_here_runs_the_lobby_until_the_host_is_back(api):
    ana, ben, cruz, dee = four_people(api)
    anas, cruzs, _ = connected([ana, cruz, dee])
    anas.hang_up()
    assert cruzs.wait(lambda view: view["host"] != 0)["host"] == 2
    assert (
        refusal(ben.attempt("timer", seconds=20))
        == refusal(dee.attempt("timer", seconds=20))
        == (403, "not_host")
    )
    cruz.do("remove", seat=1)
    cruz.do("bot", seat=1, level="club")
    ana.stream()
    assert cruzs.wait(lambda view: view["seats"][1] and view["host"] == 0)
    assert refusal(cruz.attempt("timer", seconds=20)) == (403, "not_host")


def test_a_host_who_leaves_a_match_hands_it_to_someone_who_is_here(api):
    ana, _, _, dee = four_people(api)
    ana.do("begin")
    connected([ana, dee])
    assert ana.do("leave")["host"] == 3


def test_the_names_of_a_match_outlast_its_players(api):
    guests = four_people(api, rules={"target": 50})
    assert guests[0].view()["names"] == []
    play_until(guests, is_over)
    assert guests[2].do("leave")["names"] == ["Ana", "Ben", "Cruz", "Dee"]


def ask(table, name, request_id=None):
    asked = ok(table.spectator().post("/latecomers", {"name": name, "id": request_id or new_id()}))
    return Guest(table.api, table.code, asked["token"]), asked["ticket"]


def test_a_latecomer_gets_a_bots_seat_only_from_the_host(api):
    ana = Guest.create(api)
    ben, request_id = ana.invite("Ben"), new_id()
    for seat in (2, 3):
        ana.do("bot", seat=seat, level="heavy")
    ana.do("begin")
    (eve, ticket), (gil, other) = ask(ana, "Eve", request_id), ask(ana, "Gil")
    assert ask(ana, "Eve", request_id)[0].token == eve.token
    assert ben.view()["latecomers"] == [{"name": "Eve", "ticket": ticket}, {"name": "Gil", "ticket": other}]
    assert refusal(eve.get()) == refusal(eve.send({"type": "back"}, 0)) == (401, "bad_token")
    assert refusal(ben.attempt("admit", ticket=ticket, seat=2)) == (403, "not_host")
    assert refusal(ana.attempt("admit", ticket=ticket, seat=1)) == (409, "no_bot_seat")
    ana.do("decline", ticket=other)
    assert refusal(ana.attempt("admit", ticket=other, seat=3)) == (409, "unknown_ticket")
    view = ana.do("admit", ticket=ticket, seat=2)
    assert (view["latecomers"], stood_in(view), view["names"][2]) == ([], [2], "Eve")
    view = eve.do("back")
    assert (view["seat"], len(view["hand"]), stood_in(view)) == (2, 10, [])
    assert refusal(gil.get()) == (401, "bad_token")
    assert codec.read(Record, ana.record()).teams[0].players == ("Ana", "Eve")


def test_a_latecomer_is_refused_where_no_bot_sits_and_only_the_newest_three_wait(api):
    assert refusal(four_people(api)[0].post("/latecomers", {"name": "Eve"})) == (409, "no_bot_seat")
    ana = one_with_bots(api)
    for name in "ABCD":
        ask(ana, name)
    assert [one["name"] for one in ana.view()["latecomers"]] == ["B", "C", "D"]
