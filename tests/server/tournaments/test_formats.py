"""The other formats, through a real server."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.server.desk_client import Holder, creation, publish, sit_down
from tests.server.table_client import api_of, eventually, is_over, new_id, ok, play_until, refusal
from tests.support.cases import SAMPLES


def playing(state):
    return [match for match in state["matches"] if match["state"] == "playing"]


def play_round(desk, state):
    for match in playing(state):
        state = ok(desk.result(match["id"], match["teams"][0], score=[160, match["number"]]))
    return state


@pytest.mark.parametrize(
    ("choice", "rounds"),
    [
        ({"kind": "single_elimination"}, [1, 1, 1, 2, 2, 3]),
        ({"kind": "round_robin", "cut": 2}, [*sorted(list(range(1, 8)) * 3), 8]),
        ({"kind": "swiss", "rounds": 2, "cut": 4}, [1, 1, 1, 2, 2, 2, 3, 3, 4]),
        ({"kind": "individual", "rounds": 3}, [1, 2, 3]),
    ],
)
def test_each_format_runs_to_its_champion_and_the_last_result_s_reply_has_the_next_round(api, choice, rounds):
    desk = Holder.drawn(api, 7, format=choice)
    state = desk.state()
    assert state["format"] == {"rounds": None, "cut": None} | choice
    while playing(state):
        assert state["expected_finish"] > state["now"]
        state = play_round(desk, state)
    assert [match["round"] for match in state["matches"]] == rounds
    assert all(None not in match["teams"] for match in state["matches"])
    (leader,) = (team for team in state["teams"] if team["place"] == 1)
    assert (state["champion"], leader["margin"] > 0, leader["points"] >= 300) == (leader["id"], True, True)


@pytest.mark.sqlite
def test_a_format_that_does_not_suit_is_refused_at_the_start_or_else_at_the_draw(api):
    def create(teams, **choice):
        return api.post("/tournaments", json=creation(teams, format=choice))

    assert refusal(create(4, kind="swiss", rounds=4)) == (422, "too_many_rounds")
    assert refusal(create(6, kind="round_robin", cut=8)) == (422, "cut_too_large")
    unknown = create(4, kind="ladder")
    assert (refusal(unknown), "ladder" in unknown.json()["message"]) == ((422, "bad_field"), True)
    desk = Holder(api, **ok(create(0, kind="swiss", rounds=5)))
    ok(desk.change("add_teams", teams=creation(4)["teams"], checked_in=True))
    assert desk.post("/draw").json()["details"] == {"rounds": "5", "teams": "4", "most": "3"}


@pytest.mark.sqlite
def test_people_enter_alone_and_a_card_and_an_online_table_name_both_partners(api):
    people = ["Ana", {"name": "Ben"}, {"players": ["Cruz"]}]
    body = {"name": "Alone", "teams": people, "format": {"kind": "individual", "rounds": 2}}
    assert refusal(api.post("/tournaments", json=body)) == (422, "too_few_people")
    desk = Holder(api, **ok(api.post("/tournaments", json=body | {"teams": []})))
    ok(desk.change("add_teams", teams=[{"name": "Ana"}, *people[1:]], checked_in=True))
    ok(desk.change("open_sign_up"))
    assert refusal(desk.post("/sign-ups", players=["Dee", "Eli"])) == (422, "not_one_person")
    asked = ok(desk.post("/sign-ups", players=["Dee"]))["sign_up"]
    ok(desk.change("add_teams", teams=[{"players": ["Dee"]}], checked_in=True, answers=asked))
    (match,) = ok(desk.post("/draw"))["matches"]
    assert (match["teams"], match["partners"]) == (["t1", "t2"], ["t4", "t3"])
    card = desk.card(1)
    assert ok(card.get("/card"))["match"]["teams"] == [
        {"id": "t1", "name": "Ana & Dee", "players": ["Ana", "Dee"]},
        {"id": "t2", "name": "Ben & Cruz", "players": ["Ben", "Cruz"]},
    ]
    ok(card.post("/matches/R1/online"))
    assert ok(api.get(f"/tables/{desk.match('R1')['online']}"))["fixture"] == ["Ana & Dee", "Ben & Cruz"]
    assert refusal(desk.result("R1", "t4")) == (422, "winner_not_in_match")
    sent = {"match": "R1", "teams": match["teams"], "winner": "t2"}
    assert ok(card.post("/reports", **sent, score=[160, 170])) == {"status": "held", "reason": "score"}
    assert ok(card.post("/reports", **sent, score=[60, 170])) == {"status": "accepted"}
    state = desk.state()
    assert [(team["wins"], team["margin"], team["points"], team["place"]) for team in state["teams"]] == [
        (0, -90, 60, 3),
        (1, 90, 150, 1),
        (1, 90, 150, 1),
        (0, -90, 60, 3),
    ]
    assert ok(card.get("/card"))["match"]["round"] == 2
    assert ok(api.post("/tournaments", json=body | {"teams": [*people, "Dee"]}))["code"]


def alone(api, **keys):
    people = ["Ana", "Ben", "Cruz", "Dee", "Eli"]
    body = {"name": "Alone", "teams": people, "format": {"kind": "individual"}, **keys}
    desk = Holder(api, **ok(api.post("/tournaments", json=body)))
    assert ok(desk.post("/draw"))["matches"][0]["partners"] == ["t4", "t3"]
    return desk


@pytest.mark.sqlite
def test_a_card_s_report_and_its_live_score_are_only_for_the_partners_who_played(api):
    desk = alone(api)
    card, sent = desk.card(1), {"match": "R1", "teams": ["t1", "t2"], "winner": "t1", "score": [150, 20]}
    ok(publish(api, ok(card.post("/matches/R1/keeper")), 1, 41))
    ok(desk.change("swap", round=1, teams=["t4", "t5"], force=True))
    assert (desk.match("R1")["live"], ok(card.post("/matches/R1/keeper"))["record"]) == (None, None)
    for named in ({"partners": ["t4", "t3"]}, {"partners": ["t3", "t5"]}, {}):
        assert ok(card.post("/reports", **sent, **named)) == {"status": "held", "reason": "teams_changed"}
    assert refusal(card.post("/reports", **sent, partners=["t9", "t3"])) == (422, "unknown_team")
    assert [desk.match("R1")[key] for key in ("state", "reported")] == ["playing", False]
    assert ok(card.post("/reports", **sent, partners=["t5", "t3"])) == {"status": "accepted"}


@pytest.mark.sqlite
def test_a_report_that_names_no_partners_gets_its_first_answer_again_after_a_swap(api):
    desk = alone(api)
    ok(desk.change("configure", changes={"approval": True}))
    card, sent = desk.card(1), {"id": "mine", "match": "R1", "teams": ["t2", "t1"], "winner": "t1"}
    first = ok(card.post("/reports", **sent))
    ok(desk.change("swap", round=1, teams=["t4", "t5"], force=True))
    assert ok(card.post("/reports", **sent)) == first == {"status": "held", "reason": "approval"}


@pytest.mark.sqlite
def test_an_online_table_reports_only_for_the_partners_who_sat_at_it(api):
    desk = alone(api, rules={"target": 50})
    before = sit_down(api, ok(desk.post("/matches/R1/online"))["code"])
    ok(desk.change("swap", round=1, teams=["t4", "t5"], force=True))
    assert desk.match("R1")["online"] is None
    play_until(before, is_over)
    eventually(lambda: ok(desk.get("/file"))["events"][-1]["type"] == "report")
    assert desk.match("R1")["winner"] is None
    view = play_until(sit_down(api, ok(desk.post("/matches/R1/online"))["code"]), is_over)
    assert view["fixture"] == ["Ana & Eli", "Ben & Cruz"]
    assert eventually(lambda: desk.match("R1")["score"]) == view["totals"]
    assert (desk.match("R1")["partners"], desk.match("R1")["winner"]) == (
        ["t5", "t3"],
        f"t{view['winner'] + 1}",
    )


def test_last_results_that_arrive_together_pair_one_round_and_a_stream_hears_of_it(api):
    desk = Holder.drawn(api, 16, format={"kind": "swiss"})
    stream = desk.stream()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda match: ok(desk.result(match["id"], match["teams"][0])), playing(desk.state())))
    assert stream.wait(lambda state: len(state["rounds"]) == 2)["format"]["rounds"] == 4
    assert [event["type"] for event in ok(desk.get("/file"))["events"]].count("pair_round") == 2


@pytest.mark.sqlite
def test_a_round_that_the_desk_looks_at_first_is_not_public_until_it_is_called(api):
    desk = Holder.drawn(api, 5, format={"kind": "swiss"}, look_first=True)
    assert desk.state()["matches"] == desk.state()["rounds"] == []
    ok(desk.change("swap", round=1, teams=["t1", "t5"]))
    ok(desk.change("call_round", round=1))
    assert (desk.match("R1")["teams"], desk.state()["rounds"]) == (
        ["t5", "t3"],
        [{"number": 1, "byes": ["t1"]}],
    )


def test_a_server_that_was_killed_before_it_stored_the_pairing_pairs_the_round_on_its_return(
    start_bones, tmp_path
):
    flags = "--database", f"sqlite:///{tmp_path / 'hall.db'}"
    with api_of(bones := start_bones(*flags)) as api:
        desk = Holder.drawn(api, 8, format={"kind": "swiss"})
        paired = play_round(desk, desk.state())
    bones.stop()
    with closing(sqlite3.connect(tmp_path / "hall.db")) as database, database:
        deleted = database.execute(
            "DELETE FROM tournament_events WHERE position = ?", [paired["version"] - 1]
        )
        assert deleted.rowcount == 1
    with api_of(start_bones(*flags)) as api:
        state = Holder(api, desk.code, desk.token).state()
    assert [match["teams"] for match in playing(state)] == [match["teams"] for match in playing(paired)] != []


@pytest.mark.sqlite
def test_the_stored_swiss_opens_with_its_own_pairings(api):
    file = json.loads((SAMPLES / "tournament-v1-swiss.json").read_text("utf-8"))
    state = Holder(api, **ok(api.post("/tournaments/import", json={"file": file, "id": new_id()}))).state()
    assert [match["teams"] for match in state["matches"]][:2] == [["t1", "t5"], ["t2", "t4"]]
    assert (state["champion"], [team["place"] for team in state["teams"]]) == ("t2", [2, 1, 3, 4, 4])
