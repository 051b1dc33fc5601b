"""Making a table, and all that happens before the first deal."""

import pytest

from core.table.public import CODE_LENGTH, CODE_LETTERS
from tests.server.table_client import Guest, four_people, new_id, ok, refusal

VALUE, OTHER_VALUE = "a" * 64, "b" * 64


def names(view):
    return [seat and seat["name"] for seat in view["seats"]]


def test_a_code_is_read_in_any_case_and_says_what_it_is_for(api):
    host = Guest.create(api, rules={"target": 100}, timer=45)
    assert len(host.code) == CODE_LENGTH
    assert set(host.code) <= set(CODE_LETTERS)
    typed = f"{host.code[:3]}-{host.code[3:]}".lower()
    view = Guest(api, typed).view()
    assert (view["phase"], view["seat"], view["hand"], view["legal"]) == ("lobby", None, [], [])
    assert (view["code"], view["rules"], view["timer"]) == (host.code, {"target": 100}, 45)
    assert ok(api.get(f"/codes/{typed}")) == {"kind": "table"}
    assert refusal(api.get("/codes/000000")) == (404, "unknown_code")


def test_a_lost_reply_to_a_create_or_join_gives_one_table_and_one_seat(api):
    create, join = {"name": "Ana", "id": new_id()}, {"name": "Ben", "id": new_id()}
    made = ok(api.post("/tables", json=create))
    assert ok(api.post("/tables", json=create)) == made
    assert refusal(api.post("/tables", json=create | {"name": "Eve"})) == (409, "id_reused")
    seats = f"/tables/{made['code']}/seats"
    first, second = api.post(seats, json=join), api.post(seats, json=join)
    assert (first.status_code, second.status_code, first.json()) == (201, 201, second.json())
    assert refusal(api.post(seats, json=join | {"name": "Eve"})) == (409, "id_reused")
    view = Guest(api, made["code"]).view()
    assert (names(view), view["version"]) == (["Ana", "Ben", None, None], 2)


def test_a_repeated_join_never_revives_a_revoked_token(api):
    host, join = Guest.create(api), {"name": "Ben", "id": new_id()}
    ben = Guest(api, host.code, ok(host.post("/seats", join))["token"])
    host.do("remove", seat=1)
    assert refusal(host.post("/seats", join)) == (409, "token_revoked")
    assert refusal(ben.get()) == (401, "bad_token")
    assert names(host.view()) == ["Ana", None, None, None]


def test_a_taken_seat_and_a_full_or_begun_table_are_refused(api):
    host = Guest.create(api)
    assert host.invite("Cruz", seat=2).view()["seat"] == 2
    assert refusal(host.post("/seats", {"name": "Eve", "seat": 2})) == (409, "seat_taken")
    assert refusal(host.attempt("begin")) == (422, "seats_empty")
    host.invite("Ben")
    assert host.do("bot", seat=3, level="club")["legal"] == [{"type": "begin"}]
    assert refusal(host.post("/seats", {"name": "Eve"})) == (409, "table_full")
    host.do("begin")
    assert refusal(host.post("/seats", {"name": "Eve"})) == (409, "already_begun")


def test_people_change_seats_and_keep_their_tokens(api):
    ana = Guest.create(api)
    ben = ana.invite("Ben")
    ana.do("bot", seat=2, level="random")
    assert refusal(ben.attempt("sit", seat=0)) == (409, "seat_taken")
    assert names(ben.do("sit", seat=2)) == ["Ana", "Bot Tito", "Ben", None]
    view = ana.do("sit", seat=2)
    assert (names(view), view["seat"], view["host"]) == (["Ben", "Bot Tito", "Ana", None], 2, 2)
    assert ben.view()["seat"] == 0
    assert ana.do("bot", seat=1, level="club")["seats"][1]["bot"] == "club"
    assert refusal(ana.attempt("bot", seat=0, level="club")) == (409, "seat_taken")


@pytest.mark.parametrize(
    "action",
    [
        {"type": "bot", "seat": 2, "level": "club"},
        {"type": "remove", "seat": 0},
        {"type": "timer", "seconds": 20},
        {"type": "begin"},
    ],
)
def test_only_the_host_runs_the_lobby(api, action):
    assert refusal(Guest.create(api).invite("Ben").send(action)) == (403, "not_host")


def test_a_host_who_leaves_hands_the_table_on_and_can_repeat_the_request(api):
    ana = Guest.create(api)
    ben, request_id = ana.invite("Ben"), new_id()
    for _try in range(2):
        view = ok(ana.send({"type": "leave"}, 0, request_id))
        assert (view["seat"], view["host"], view["version"]) == (None, 1, 3)
    assert refusal(ana.send({"type": "leave"}, 0)) == (401, "bad_token")
    assert ben.do("timer", seconds=20)["timer"] == 20


def test_anyone_present_may_begin_while_the_host_is_away(api):
    ana, ben, *_ = four_people(api)
    anas, bens = ana.stream(), ben.stream()
    bens.wait(lambda event: event["present"] == [0, 1], "presence")
    version = bens.wait(lambda view: view["legal"] == [])["version"]
    anas.hang_up()
    assert bens.wait(lambda view: view["legal"] == [{"type": "begin"}])["version"] == version
    bens.wait(lambda event: event["present"] == [1], "presence")
    assert ben.do("begin")["phase"] == "look"


def test_each_person_adds_one_value_to_the_chain_that_they_saw(api):
    ana = Guest.create(api)
    ben, chain_end = ana.invite("Ben"), ana.view()["deal_proof"]["chain_end"]
    assert refusal(ana.attempt("random", value=VALUE, chain_end="0" * 64)) == (409, "stale_chain")
    assert refusal(ana.attempt("random", value="12", chain_end=chain_end)) == (422, "bad_field")
    ok(ana.send({"type": "random", "value": VALUE, "chain_end": chain_end}, version=0))
    assert refusal(ana.attempt("random", value=OTHER_VALUE, chain_end=chain_end)) == (409, "value_given")
    assert ben.do("random", value=OTHER_VALUE, chain_end=chain_end)["deal_proof"]["values"] == [
        VALUE,
        OTHER_VALUE,
    ]
    assert ben.do("leave")["deal_proof"] == {"chain_end": chain_end, "values": [VALUE], "links": []}


def test_a_seat_moves_to_another_device(api):
    old, move = Guest.create(api), {"id": new_id()}
    stream = old.stream()
    stream.wait(lambda view: view["version"] == 1)
    moved = ok(old.post("/token", move))
    stream.wait_for_end()
    assert len(stream.named()) == 1
    assert ok(old.post("/token", move)) == moved
    assert refusal(old.post("/token", {"id": new_id()})) == refusal(old.get()) == (401, "bad_token")
    new = Guest(api, old.code, moved["token"])
    assert new.view()["seat"] == moved["seat"] == 0
    ok(new.post("/token", {"id": new_id()}))
    assert refusal(old.post("/token", move)) == (409, "token_revoked")


def test_a_stream_with_a_wrong_or_revoked_token_gets_no_view(api):
    ana = Guest.create(api)
    ben = ana.invite("Ben")
    stream = ben.stream()
    stream.wait(lambda view: view["seat"] == 1)
    ana.do("remove", seat=1)
    stream.wait_for_end()
    assert [view["version"] for view in stream.named()] == [2]
    for guest in (ben, Guest(api, ana.code, "wrong"), Guest(api, ana.code, Guest.create(api).token)):
        for path in ("", "/events", "/record"):
            response = guest.get(path)
            assert refusal(response) == (401, "bad_token")
            assert response.json().keys() == {"error", "message"}
    assert refusal(ana.spectator().attempt("back")) == (401, "bad_token")


def test_a_reaction_reaches_the_table_and_changes_no_version(api):
    ana = Guest.create(api)
    stream = ana.spectator().stream()
    stream.wait(lambda event: event["present"] == [], "presence")
    assert ana.post("/reactions", {"reaction": "wow"}).status_code == 204
    assert stream.wait(bool, "reaction") == {"seat": 0, "reaction": "wow"}
    assert refusal(ana.post("/reactions", {"reaction": "play the nine"})) == (422, "bad_field")
    assert refusal(ana.spectator().post("/reactions", {"reaction": "wow"})) == (401, "bad_token")
    assert ana.view()["version"] == 1


def test_a_request_that_changed_nothing_changes_nothing_when_it_comes_again(api):
    ana, request_id = Guest.create(api), new_id()
    assert ok(ana.send({"type": "remove", "seat": 1}, 1, request_id))["version"] == 1
    ben = ana.invite("Ben")
    assert ok(ana.send({"type": "remove", "seat": 1}, 1, request_id))["version"] == ben.view()["version"] == 2
    assert refusal(ana.send({"type": "remove", "seat": 2}, 1, request_id)) == (409, "id_reused")
