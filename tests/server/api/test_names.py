"""Names that draw nothing are refused on each route, and names that are shared are told apart."""

import httpx
import pytest

from core.match.record import Pair
from core.tournament import events as ev
from tests.server.desk_client import Holder, creation
from tests.server.table_client import Guest, new_id, ok
from tests.support import brackets
from tests.support.brackets import file_json
from tests.support.cases import record_json

INVISIBLE = [
    "\u200b",
    "\u3164",
    "\u2800 \uffa0",
    "\u115f\u1160",
    "\ufe0f\u034f",
    "\u200d\U000e0041",
    "\xa0",
    " ",
]


@pytest.mark.sqlite
def test_a_name_that_draws_nothing_is_refused_in_each_new_request(api):
    desk, host = Holder(api, **ok(api.post("/tournaments", json=creation(3)))), Guest.create(api)
    score = Holder(api, **ok(api.post("/scores", json={})))
    ok(desk.change("open_sign_up"))
    before = desk.state()["version"]
    for name in INVISIBLE:
        replies = [
            api.post("/tables", json={"name": name}),
            api.post(f"/tables/{host.code}/seats", json={"name": name}),
            api.post("/tournaments", json=creation(2, name=name)),
            desk.change("configure", changes={"name": name}),
        ]
        for pair in (
            {"name": name, "players": ["Ana", "Cruz"]},
            {"name": "Tigres", "players": ["Ana", name]},
        ):
            body = {"version": 1, "record": {**record_json(), "teams": [{}, pair]}}
            replies += [
                api.post("/tournaments", json={"name": "Night", "teams": [pair]}),
                api.put(f"/scores/{score.code}", json=body, headers=score.headers),
                desk.change("add_teams", teams=[pair]),
                desk.change("edit_team", team="t1", pair=pair),
                desk.change("late_team", team=pair),
                desk.post("/sign-ups", **pair),
            ]
        assert {reply.status_code for reply in replies} == {422}, ascii(name)
        assert {reply.json()["error"] for reply in replies[2:]} <= {"invisible_name", "bad_field"}
    assert desk.state()["version"] == before
    for name in ("👩\u200d👩\u200d👧", "❤\ufe0f", "이", "."):
        ok(desk.change("add_teams", teams=[{"name": name}]))


@pytest.mark.sqlite
def test_stored_names_open_and_each_team_reads_differently(api, common_bones):
    evening = brackets.Evening(1, draw=False)
    pairs = [
        *(Pair(("Ana", "Cruz"), "Tigres"), Pair(("Ben", "ben"), "tigres\u200b")),
        *(Pair(("Eva", "Gil")), Pair(("Eva", "Gil")), Pair(name="\u3164"), Pair(name="\u200b")),
    ]
    evening.do(ev.AddTeams, tuple(pairs), checked_in=True)
    evening.do(ev.Draw, tuple(f"t{n}" for n in range(1, 8)))
    file = file_json(evening.state)
    desk = Holder(api, **ok(api.post("/tournaments/import", json={"file": file, "id": new_id()})))
    teams = desk.state()["teams"][1:]
    labels = ["Tigres (Ana)", "tigres\u200b (Ben)", "Eva & Gil", "Eva & Gil (2)", "?", "? (2)"]
    assert [(team["name"], team["label"]) for team in teams] == [
        (pair.title, label) for pair, label in zip(pairs, labels, strict=True)
    ]
    assert [team["name"] for team in ok(desk.card(1).get("/card"))["match"]["teams"]] == labels[2:4]
    for path in ("", "/teams", "/print/standings", "/print/sheets"):
        page = httpx.get(f"{common_bones.url}t/{desk.code}{path}", trust_env=False).text
        assert "Eva &amp; Gil (2)" in page
        assert "Tigres (Ana)" in page


@pytest.mark.sqlite
def test_a_second_ana_at_an_online_table_is_told_apart(api):
    host = Guest.create(api)
    name = host.view()["seats"][0]["name"]
    host.invite(name.upper())
    assert host.view()["seats"][1]["name"] == f"{name.upper()} (2)"
