"""Cards, reports, scorekeepers and online matches, against a real process."""

from dataclasses import replace

from core import codec
from core.match.events import Deal, EarlyEnd
from core.match.record import Record
from core.match.rules import Rules
from core.messages.public_table import PublicTable
from server.tables.views import record_of
from tests.server.desk_client import Holder, match_in, publish, sit_down
from tests.server.table_client import Guest, Stream, api_of, eventually, is_over, ok, play_until, refusal
from tests.support.online_tables import Scene

W1 = {"match": "W1", "teams": ["t1", "t4"], "winner": "t4", "score": [90, 155]}


def test_a_card_reports_its_own_match_once_and_frees_the_table(api):
    desk = Holder.drawn(api, tables=1)
    card = desk.card(1)
    view = ok(card.get("/card"))
    assert (view["tournament"], view["table"], view["match"]["teams"][1]["name"]) == (
        "Club night",
        1,
        "Team 4",
    )
    assert [ok(card.post("/reports", id="mine", **W1)) for _ in range(2)] == [{"status": "accepted"}] * 2
    assert (desk.state()["version"], desk.match("W1")["score"]) == (4, [90, 155])
    assert ok(card.get("/card"))["match"]["id"] == "W2"
    assert refusal(card.post("/reports", id="mine", **{**W1, "score": None})) == (409, "report_repeated")
    assert "mine" not in desk.get("/file").text


def test_a_card_is_no_good_at_another_table_or_once_revoked(api):
    desk = Holder.drawn(api, tables=2)
    card, other = desk.card(1), desk.card(2)
    for path in ("/reports", "/matches/W1/keeper", "/matches/W1/online"):
        assert refusal(other.post(path, **W1)) == (403, "wrong_table")
    assert refusal(desk.get("/card")) == (403, "not_card")
    new = ok(desk.post("/cards/1/revoke", id="once"))
    assert ok(desk.post("/cards/1/revoke", id="once")) == new
    assert refusal(card.get("/card")) == refusal(card.post("/reports", **W1)) == (401, "bad_token")
    assert [ok(each.get("/card"))["table"] for each in (desk.holding(new["token"]), other)] == [1, 2]
    assert refusal(desk.post("/cards/0/revoke")) == (404, "unknown_table")


def test_a_late_report_goes_to_the_desk_and_a_card_cant_fill_the_log(api):
    desk = Holder.drawn(api, tables=1)
    card = desk.card(1)
    ok(desk.result("W1", "t1"))
    assert ok(card.post("/reports", **W1)) == {"status": "held", "reason": "conflict"}
    assert desk.match("W1")["winner"] == "t1"
    ok(desk.change("approve", report=ok(desk.get("/file"))["events"][-1]["id"]))
    assert desk.match("W1")["winner"] == "t4"
    assert [card.post("/reports", **W1).status_code for _ in range(10)] == [200] * 9 + [429]


def test_a_second_keeper_takes_over_the_score_on_the_board(api):
    desk = Holder.drawn(api)
    card, board = desk.card(1), desk.stream()
    first = ok(card.post("/matches/W1/keeper", id="first"))
    ok(publish(api, first, 1, 41))
    assert board.wait(lambda state: match_in(state, "W1")["live"] == [0, 41])["version"] == 3
    assert ok(card.post("/matches/W1/keeper", id="first")) == first
    watcher = Stream(api, f"/scores/{first['code']}/events", {})
    second = ok(card.post("/matches/W1/keeper"))
    watcher.wait_for_end()
    assert (first["record"], second["record"]["events"][0]["points"]) == (None, 41)
    assert (desk.match("W1")["live"], ok(card.get("/card"))["match"]["keeper"]) == (
        [0, 41],
        {"code": second["code"]},
    )
    assert refusal(publish(api, first, 2, 50)) == (401, "bad_token")
    assert refusal(card.post("/matches/W1/keeper", id="first")) == (409, "token_revoked")
    ok(publish(api, second, 1, 60))
    board.wait(lambda state: match_in(state, "W1")["live"] == [0, 60])
    assert match_in(ok(desk.result("W1", "t4")), "W1")["live"] is None
    board.hang_up()


def test_an_online_match_reports_itself(api):
    desk = Holder.drawn(api, rules={"target": 50})
    code, board = ok(desk.card(1).post("/matches/W1/online"))["code"], desk.stream()
    assert ok(desk.post("/matches/W1/online"))["code"] == code
    assert refusal(api.get(f"/scores/{code}")) == (404, "unknown_code")
    assert desk.match("W1")["online"]
    guests = sit_down(api, code)
    assert refusal(guests[0].attempt("bot", seat=1, level="heavy")) == (409, "tournament_match")
    view = play_until(guests, is_over)
    names = {team["id"]: team["name"] for team in desk.state()["teams"]}
    assert view["fixture"] == [names[team] for team in desk.match("W1")["teams"]]
    match = match_in(board.wait(lambda state: match_in(state, "W1")["winner"]), "W1")
    assert (match["winner"], match["score"]) == (match["teams"][view["winner"]], view["totals"])
    assert refusal(guests[0].attempt("rematch")) == (409, "tournament_match")
    assert refusal(desk.post("/matches/W1/online")) == (409, "match_done")
    board.hang_up()


def test_the_public_online_code_only_watches(api):
    desk = Holder.drawn(api)
    code = ok(desk.card(1).post("/matches/W1/online"))["code"]
    public = desk.match("W1")["online"]
    assert refusal(api.post(f"/tables/{public}/seats", json={"name": "Eve"})) == (403, "watch_only")
    assert ok(api.get(f"/codes/{public}")) == {"kind": "table", "watch_only": True}
    assert ok(api.get(f"/codes/{code}")) == {"kind": "table"}
    guests, stranger = sit_down(api, code), Guest(api, public)
    streams = [Stream(api, f"/tables/{each}/events", {}) for each in (code, public)]
    assert guests[0].do("begin")["code"] == guests[1].view()["code"] == code
    assert [stream.wait(lambda view: view["phase"] == "look")["code"] for stream in streams] == [code, public]
    assert code not in str([stranger.view(), stranger.record(), streams[1].lines, desk.state()])
    for stream in streams:
        stream.hang_up()


def test_the_desk_voids_an_online_table_and_starts_it_again(api):
    desk = Holder.drawn(api, rules={"target": 50})
    first = ok(desk.post("/matches/W1/online"))["code"]
    void, guests = {"online": desk.match("W1")["online"]}, sit_down(api, first)
    guests[0].do("begin")
    assert refusal(desk.card(1).post("/matches/W1/void", **void)) == (403, "not_organiser")
    assert refusal(desk.post("/matches/W2/void", **void)) == (404, "unknown_code")
    assert desk.post("/matches/W1/void", **void).status_code == 204
    assert refusal(guests[0].attempt("ready")) == (409, "table_expired")
    assert [desk.match("W1")[key] for key in ("online", "live", "state")] == [None, None, "playing"]
    second = ok(desk.post("/matches/W1/online"))["code"]
    assert desk.post("/matches/W1/void", **void).status_code == 204
    totals = play_until(sit_down(api, second), is_over)["totals"]
    assert eventually(lambda: desk.match("W1")["score"]) == totals


def test_past_the_cap_the_game_in_hand_is_finished_and_the_leader_wins():
    scene = Scene(rules=Rules(target=500))
    scene.history.append(scene.state.with_setup(replace(scene.state.setup, cap_at=scene.now + 60)))
    scene.do(0, "begin")
    while not scene.state.table.match.finished:
        scene.move_at_random()
    scene.now += 60
    while scene.state.table.match.winner is None:
        scene.move_at_random()
    match = codec.loads(Record, codec.dumps(record_of(scene.state))).match
    assert (len(match.finished), match.ended_early) == (2, EarlyEnd.TIME_CAP)
    assert match.totals[match.winner] > match.totals[match.winner.other]
    assert not isinstance(scene.state.events[-2], Deal)


def test_all_survives_a_kill_and_an_unsent_online_report_goes_once(bones):
    with api_of(bones) as api:
        desk = Holder.drawn(api, 8, rules={"target": 50})
        card, report = desk.card(1), {"id": "mine", "match": "W1", "teams": ["t1", "t8"], "winner": "t8"}
        ok(card.post("/reports", **report))
        ok(publish(api, ok(desk.card(2).post("/matches/W2/keeper")), 1, 41))
        revoked, board = desk.card(3), desk.stream()
        ok(desk.post("/cards/3/revoke"))
        play_until(sit_down(api, ok(desk.post("/matches/W4/online"))["code"]), is_over)
        before = board.wait(lambda state: match_in(state, "W4")["winner"])
        # First as if killed before the report was stored, then as if just after.
        for lost_from in (before["version"] - 1, before["version"]):
            bones.stop()
            bones.sql("DELETE FROM tournament_events WHERE position >= :first", first=lost_from)
            bones.sql("UPDATE tournament_links SET owes_report = (kind = 'table')")
            bones.start()
            after = desk.stream().wait(lambda state: match_in(state, "W4")["winner"])
            assert (after["matches"], after["teams"]) == (before["matches"], before["teams"])
            assert ok(card.post("/reports", **report)) == {"status": "accepted"}
            assert refusal(revoked.get("/card")) == (401, "bad_token")
            assert desk.state()["version"] == before["version"]
        assert "Traceback" not in bones.output


def test_an_online_table_says_which_final_it_is(api):
    desk, finals = Holder.drawn(api, teams=2), []
    for match, winner in (("W1", "t1"), ("F1", "t2"), ("F2", "t2")):
        table = Guest(api, ok(desk.post(f"/matches/{match}/online"))["code"])
        finals.append(codec.read(PublicTable, table.view()).final)
        ok(desk.result(match, winner))
    assert finals == [None, 1, 2]
