"""The desk's routes, against a real process."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.server.desk_client import Holder, creation, match_in
from tests.server.process import run_bones
from tests.server.table_client import new_id, ok, refusal
from tests.support.cases import SAMPLES


def test_a_tournament_runs_to_a_champion_through_a_second_final(api):
    desk = Holder.drawn(api, 5, tables=2)
    state = desk.state()
    assert ok(api.get(f"/codes/{desk.code.lower()}")) == {"kind": "tournament"}
    while state["champion"] is None:
        match = next(match for match in state["matches"] if match["state"] == "playing")
        state = ok(desk.result(match["id"], match["teams"][1], score=[40, 150]))
    assert [match["id"] for match in state["matches"]][-2:] == ["F1", "F2"]
    assert sorted(team["place"] for team in state["teams"]) == [1, 2, 3, 4, 5]


def test_openapi_and_the_state_have_the_same_keys(api):
    document = ok(api.get("/openapi.json"))

    def keys_of(reference):
        return document["components"]["schemas"][reference["$ref"].rpartition("/")[2]]["properties"]

    operation = document["paths"]["/api/v1/tournaments/{code}"]["get"]
    schema = keys_of(operation["responses"]["200"]["content"]["application/json"]["schema"])
    state = Holder.drawn(api).state()
    assert state.keys() == schema.keys()
    for key in ("teams", "matches", "tables"):
        assert state[key][0].keys() == keys_of(schema[key]["items"]).keys()


def test_a_random_draw_is_shuffled_and_made_once(api):
    desk = Holder.drawn(api, 32, seeding="random")
    seeds = [team["seed"] for team in desk.state()["teams"]]
    assert seeds != sorted(seeds) == list(range(1, 33))
    assert refusal(desk.post("/draw")) == (409, "already_drawn")


def test_a_correction_names_what_it_would_clear(api):
    desk = Holder.drawn(api)
    for match, winner in (("W1", "t1"), ("W2", "t2"), ("W3", "t1")):
        ok(desk.result(match, winner))
    refused = desk.result("W1", "t4", id="fix")
    assert (refusal(refused), refused.json()["affected"]) == ((409, "would_affect"), ["W3", "L1"])
    state = ok(desk.result("W1", "t4", id="fix", force=True))
    assert [match_in(state, "W3")[key] for key in ("teams", "winner")] == [["t4", "t2"], None]
    assert refusal(desk.result("W9", "t1")) == (404, "unknown_match")
    assert refusal(desk.result("F1", "t1")) == (422, "match_not_ready")
    assert refusal(desk.result("W3", "t4", score=[1])) == (422, "bad_field")


def test_each_repeat_changes_nothing(api):
    body = creation(4)
    made = ok(api.post("/tournaments", json=body))
    assert ok(api.post("/tournaments", json=body)) == made
    assert refusal(api.post("/tournaments", json={**body, "name": "Other"})) == (409, "id_reused")
    desk = Holder(api, **made)
    assert ok(desk.post("/draw", id="d"))["version"] == ok(desk.post("/draw", id="d"))["version"] == 3
    with ThreadPoolExecutor(4) as pool:
        assert {
            ok(reply)["version"] for reply in pool.map(lambda _: desk.result("W1", "t1", id="r"), range(4))
        } == {4}
    ok(desk.result("W1", "t4"))
    assert match_in(ok(desk.result("W1", "t1", id="r")), "W1")["winner"] == "t4"
    assert refusal(desk.result("W2", "t2", id="r")) == (409, "id_reused")


def test_a_desk_signs_teams_up_and_a_second_device_follows(api):
    desk = Holder(api, **ok(api.post("/tournaments", json=creation(0))))
    stream = desk.stream()
    assert refusal(desk.post("/draw")) == (422, "too_few_teams")
    ok(desk.change("configure", changes={"wifi_password": "hush-hush"}))
    teams = [{"name": "Alpha"}, {"players": ["Ben", "Dee"]}]
    assert ok(desk.change("add_teams", teams=teams, by="Eva", at=5)) == {"length": 3}
    file = ok(desk.get("/file?since=2"))
    ((event,), length) = file["events"], file["length"]
    assert (event["by"], event["at"] > 5, length) == ("Eva", True, 3)
    state = stream.wait(lambda state: state["version"] == 3)
    assert (state["teams"][1]["name"], state["expected_finish"] > state["now"]) == ("Ben & Dee", True)
    assert "hush" not in "".join(stream.lines)
    undo = {"id": new_id(), "event": {"type": "undo", "index": 2}}
    assert refusal(desk.post("/changes", **undo, length=2)) == (409, "stale_length")
    assert ok(desk.post("/changes", **undo, length=3)) == ok(desk.post("/changes", **undo, length=3))
    assert refusal(desk.get("/file?since=-1")) == (422, "bad_field")
    stream.hang_up()


def test_a_file_is_imported_once_and_comes_back_the_same(api):
    file = json.loads((SAMPLES / "tournament-v1.json").read_bytes())
    body = {"id": new_id(), "file": file}
    made = ok(api.post("/tournaments/import", json=body))
    assert ok(api.post("/tournaments/import", json=body)) == made
    assert ok(Holder(api, **made).get("/file")) == {**file, "length": len(file["events"])}
    broken = api.post("/tournaments/import", json={"file": {**file, "events": file["events"][2:]}})
    assert (broken.status_code, broken.json()["event"]) == (422, 0)


def test_only_the_key_changes_a_tournament(api):
    desk, other = Holder.drawn(api), Holder.drawn(api)
    before = desk.state()["version"]
    for token, expected in ((None, 401), ("wrong", 401), (other.token, 401), (desk.card(1).token, 403)):
        visitor = desk.holding(token)
        posts = ("/draw", "/matches/W1/result", "/changes", "/key", "/cards/1/revoke")
        replies = [
            visitor.get("/file"),
            visitor.get("/cards"),
            *(visitor.post(path, winner="t1") for path in posts),
        ]
        assert {reply.status_code for reply in replies} == {expected}
    assert desk.state()["version"] == before


def test_a_replaced_key_stays_revoked_and_the_command_line_recovers_the_new_one(api, common_bones):
    body = creation(4)
    desk = Holder(api, **ok(api.post("/tournaments", json=body)))
    new = ok(desk.post("/key", id="once"))
    assert ok(desk.post("/key", id="once")) == new
    assert refusal(desk.post("/key")) == refusal(desk.get("/file")) == (401, "bad_token")
    newest = ok(desk.holding(new["token"]).post("/key"))["token"]
    assert refusal(desk.post("/key", id="once")) == (409, "token_revoked")
    assert refusal(api.post("/tournaments", json=body)) == (409, "token_revoked")

    def run(*words):
        place = "--data", common_bones.data_dir, "--database", common_bones.database
        return run_bones("key", *words, *place, check=False)

    assert run(desk.code.lower()).stdout == f"{common_bones.url}#/t/{desk.code}/key/{newest}\n"
    assert any(
        line.startswith(desk.code) and line.endswith("Club night") for line in run().stdout.splitlines()
    )
    assert run("AAAAAA").returncode == 1


def test_a_team_list_is_read_from_its_bytes(api):
    roster = ok(api.post("/rosters", content="Equipo;Jugador 1;Jugador 2\nÑu;Ana;Cruz\n".encode("cp1252")))
    assert roster["teams"] == [{"name": "Ñu", "players": ["Ana", "Cruz"]}]
    assert api.post("/rosters", content=b"").status_code == 422
    assert refusal(api.post("/rosters", content=b"a" * 2_000_001)) == (413, "body_too_large")
