"""A match at an online table: versions, repeats, stand-ins and the rematch."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from core import codec
from core.match.events import Play
from core.match.presets import PRESETS, Preset
from core.match.record import Record
from core.match.state import states
from core.match.tiles import Tile
from core.messages.public_table import PublicTable
from tests.server.table_client import (
    four_people,
    in_play,
    is_over,
    new_id,
    ok,
    one_with_bots,
    play_until,
    refusal,
)

SHORT = {"target": 50}


def test_a_move_on_an_old_view_is_refused_with_the_new_view(api):
    guests = four_people(api)
    view = play_until(guests, in_play)
    first, second = (guests[seat] for seat in view["awaited"])
    late = second.view()
    ok(first.send(first.view()["legal"][0]))
    response = second.send(late["legal"][0], late["version"])
    assert refusal(response) == (409, "stale_version")
    fresh = response.json()["view"]
    assert (fresh["version"], fresh["hand"], len(fresh["moves"])) == (late["version"] + 1, late["hand"], 1)


def test_ready_holds_at_any_version_since_its_deal(api):
    guests = four_people(api)
    dealt = guests[0].do("begin")["version"]
    assert refusal(guests[0].send({"type": "ready"}, dealt - 1)) == (409, "stale_version")
    views = [ok(guest.send({"type": "ready"}, dealt)) for guest in guests]
    assert [view["phase"] for view in views] == ["look", "look", "look", "play"]


def test_a_move_sent_many_times_at_once_is_made_once(api):
    guests = four_people(api)
    opener = guests[play_until(guests, in_play)["awaited"][0]]
    view, request_id = opener.view(), new_id()
    with ThreadPoolExecutor(5) as pool:
        replies = list(
            pool.map(lambda _: opener.send(view["legal"][0], view["version"], request_id), range(5))
        )
    assert {ok(reply)["version"] for reply in replies} == {view["version"] + 1}
    assert len(ok(opener.send(view["legal"][0], view["version"] + 1, request_id))["moves"]) == 1
    assert refusal(opener.send(view["legal"][1], view["version"], request_id)) == (409, "id_reused")


def test_an_illegal_move_is_named_and_changes_nothing(api):
    guests = four_people(api)
    view = play_until(guests, in_play)
    opener, other = guests[view["awaited"][0]], guests[(view["awaited"][0] + 1) % 4]
    theirs = other.view()["hand"][0]
    assert refusal(opener.attempt("play", tile=theirs)) == (422, "tile_not_held")
    assert refusal(other.attempt("play", tile=theirs)) == (422, "wrong_team_opens")
    assert refusal(opener.attempt("pass")) == (422, "must_play")
    assert refusal(opener.attempt("deal")) == (422, "unknown_action")
    assert refusal(guests[0].attempt("sit", seat=1)) == (409, "already_begun")
    assert refusal(opener.attempt("rematch")) == (409, "not_over")
    assert opener.view()["version"] == view["version"]


def test_one_person_plays_a_match_with_three_bots(api):
    ana = one_with_bots(api, rules=SHORT)
    stream, view = ana.stream(), ana.do("begin")
    while not is_over(view):
        view = ok(ana.send(view["legal"][0], view["version"]))
        view = stream.wait(
            lambda new, seen=view: new["version"] >= seen["version"] and (new["legal"] or is_over(new))
        )
    record = codec.read(Record, ana.record())
    assert (list(record.match.totals), record.match.winner) == (view["totals"], view["winner"])
    assert [pair.players for pair in record.teams] == [("Ana", "Bot Lola"), ("Bot Tito", "Bot Chuy")]
    assert (record.id, list(record.proof.links)) == (view["match_id"], view["deal_proof"]["links"])
    assert record.seating.bots == (None, "heavy", "heavy", "heavy")


def test_a_bot_stands_in_for_a_host_who_leaves_until_they_are_back(api):
    ana, ben, *_ = four_people(api)
    hand = ana.do("begin")["hand"]
    stream = ben.stream()
    view = ana.do("leave")
    assert (view["seats"][0]["stood_in"], view["host"], view["hand"]) == (True, 1, hand)
    stream.wait(lambda view: view["awaited"] == [1, 2, 3])
    view = ana.do("back")
    assert (view["seats"][0]["stood_in"], view["host"]) == (False, 1)


def test_everyone_present_must_agree_that_someone_has_left(api):
    ana, ben, cruz, dee = four_people(api, rules={"five_doubles": False})
    assert refusal(ana.attempt("vote_out", seat=3)) == (409, "not_in_play")
    ana.do("begin")
    ana.stream()
    ben.stream().wait(lambda event: event["present"] == [0, 1], "presence")
    assert refusal(ana.attempt("vote_out", seat=0)) == (422, "wrong_seat")
    assert ana.do("vote_out", seat=3)["seats"][3] == {
        "name": "Dee",
        "bot": None,
        "stood_in": False,
        "votes": [0],
    }
    assert dee.do("ready")["seats"][3]["votes"] == []
    assert not ben.do("vote_out", seat=3)["seats"][3]["stood_in"]
    assert ana.do("vote_out", seat=3)["seats"][3]["stood_in"]
    assert not cruz.view()["seats"][2]["stood_in"]


def test_a_rematch_keeps_the_seats_and_the_old_record(api):
    guests = four_people(api, rules=SHORT)
    ana, ben, cruz, _ = guests
    ana.do("random", value="a" * 64, chain_end=ana.view()["deal_proof"]["chain_end"])
    over, record = play_until(guests, is_over), ana.record()
    assert cruz.do("leave")["seats"][2] is None
    assert ana.record() == record
    lobby = ben.do("rematch")
    assert (lobby["phase"], lobby["seat"], lobby["totals"], lobby["last"]) == ("lobby", 1, [0, 0], None)
    assert lobby["match_id"] != over["match_id"]
    assert lobby["deal_proof"]["chain_end"] != over["deal_proof"]["chain_end"]
    assert lobby["deal_proof"]["values"] == lobby["deal_proof"]["links"] == []
    assert ana.do("rematch")["version"] == lobby["version"]
    assert ok(ana.get(f"/record?match={over['match_id']}")) == record
    assert ana.record()["events"] == []
    assert refusal(ana.get("/record?match=other")) == (404, "unknown_match")
    guests[2] = ana.invite("Eve")
    assert play_until(guests, in_play)["counts"] == [10] * 4


@pytest.mark.sqlite
def test_each_view_has_the_bonuses_so_far_and_the_opener_that_the_rules_name(api):
    rules = {**codec.write(PRESETS[Preset.DOMINICAN]), "target": 500}
    guests, views = four_people(api, rules=rules), []

    def saw_a_bonus_and_its_game_end(view):
        if view["moves"] or view["games"]:
            views.append(codec.read(PublicTable, view).table.known)
        return is_over(view) or (views and views[-1].last and any(known.bonuses for known in views))

    opener = codec.read(PublicTable, guests[play_until(guests, in_play)["starter"]["seat"]].view()).table
    assert opener.actions == opener.known.legal == (Play(opener.known.seat, Tile(6, 6)),)
    play_until(guests, saw_a_bonus_and_its_game_end)
    record = codec.read(Record, guests[0].record())
    matches = {
        (len(m.finished), m.game.moves if m.game else ()): m for m in states(record.rules, record.events)
    }
    for known in views:
        match = matches[known.games, known.moves]
        assert (known.totals, known.bonuses, known.starter) == (match.totals, match.bonuses, match.starter)
    assert views[-1].last == record.match.finished[-1]
