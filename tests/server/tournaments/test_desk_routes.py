"""Sign-up by QR code, the announcement, the rules sheet, and a copy that rejoins."""

import time
from dataclasses import fields
from enum import Enum

import httpx
import pytest

from core import codec
from core.match.rules import Rules
from core.tournament import events as ev
from core.tournament.desk.transition import extended
from server.tournaments.sign_up_routes import MOST_WAITING
from tests.server.desk_client import Holder, creation
from tests.server.table_client import api_of, ok
from tests.support.brackets import file_json, from_file_json

TEAM = {"name": " Los  Tigres", "players": ["Eva", "Gil"]}


@pytest.fixture
def page(common_bones):
    with httpx.Client(
        base_url=f"{common_bones.url}t/", headers={"Host": "hall.test"}, trust_env=False, timeout=30
    ) as client:
        yield lambda desk, path="": client.get(desk.code + path).raise_for_status().text


def undrawn(api):
    return Holder(api, **ok(api.post("/tournaments", json=creation(2))))


def test_a_sign_up_waits_unseen_until_the_desk_approves_it(api, page):
    desk = undrawn(api)
    phone = desk.holding(None)
    assert phone.post("/sign-ups", **TEAM).json()["error"] == "sign_up_closed"
    assert "Scan to sign up" not in page(desk)
    ok(desk.change("open_sign_up"))
    assert "Scan to sign up" in page(desk)
    first, again = (ok(phone.post("/sign-ups", id="one", **TEAM))["sign_up"] for _ in range(2))
    other = ok(phone.post("/sign-ups", players=["Rude"]))["sign_up"]
    assert first == again
    assert "Tigres" not in str(desk.state()) + page(desk) + page(desk, "/teams")
    assert "Sent to the desk" in page(desk, f"/sign-up/{first}")
    proposals = from_file_json(ok(desk.get("/file"))).facts.proposals
    assert list(proposals) == [first, other]

    approval = {**codec.write(proposals[first].change), "answers": first}
    assert [desk.post("/changes", event=approval).status_code for _ in range(2)] == [200, 422]
    ok(desk.change("decline", answers=other))
    assert [team["name"] for team in desk.state()["teams"][2:]] == ["Los Tigres"]
    assert "/team/t3" in page(desk, f"/sign-up/{first}")
    assert "Not signed up" in page(desk, f"/sign-up/{other}")
    ok(desk.post("/draw"))
    assert phone.post("/sign-ups", **TEAM).status_code == 409
    assert ok(phone.post("/sign-ups", id="one", **TEAM))["sign_up"] == first


@pytest.mark.sqlite
def test_sign_ups_are_limited_in_size_and_number(api):
    desk = undrawn(api)
    ok(desk.change("open_sign_up"))
    bad = [
        {"players": ["x" * 61]},
        {"players": ["a", "b", "c"]},
        {"players": []},
        {**TEAM, "note": "x" * 2000},
    ]
    assert [desk.post("/sign-ups", **body).status_code for body in bad] == [422, 422, 422, 413]
    statuses = [desk.post("/sign-ups", **TEAM).status_code for _ in range(MOST_WAITING + 1)]
    assert statuses == [202] * MOST_WAITING + [429]


@pytest.mark.sqlite
def test_sign_ups_are_limited_in_rate_and_the_desk_carries_on(start_bones):
    with api_of(start_bones()) as api:
        desk = undrawn(api)
        ok(desk.change("open_sign_up"))
        errors = [desk.post("/sign-ups", **TEAM).json().get("error") for _ in range(75)]
        assert (errors[:60], "too_fast" in errors) == ([None] * 60, True)
        ok(desk.post("/draw"))


@pytest.mark.sqlite
def test_the_announcement_is_public_and_who_has_paid_is_not(api, page):
    desk = Holder.drawn(api)
    paths = ("", "/teams", "/team/t1")
    ok(desk.change("paid", teams=["t1"]))
    ok(desk.change("announce", text="<u>Food</u> at 9"))
    assert all("&lt;u&gt;Food&lt;/u&gt; at 9" in page(desk, path) for path in paths)
    assert "paid" not in str(desk.state()) + desk.card(1).get("/card").text
    assert desk.change("announce", text="x" * 141).status_code == 422
    ok(desk.change("announce", text=""))
    assert not any("Food" in page(desk, path) for path in paths)


@pytest.mark.sqlite
def test_each_house_rule_changes_the_rules_sheet(api, page):
    """A new house rule fails this until it has its line in print_rules.html."""
    desk = undrawn(api)
    changes = [{}, {"rules": {"target": 200}}, {"losers_target": 75}, {"time_cap": 30}]
    for name, default in ((each.name, getattr(Rules(), each.name)) for each in fields(Rules)):
        if isinstance(default, Enum):
            changes += [{"rules": {name: other.value}} for other in type(default) if other is not default]
        elif isinstance(default, bool):
            changes.append({"rules": {name: not default}})
    sheets = []
    for change in changes:
        ok(desk.change("configure", changes={"rules": {}, "losers_target": None, "time_cap": None, **change}))
        sheets.append(page(desk, "/print/rules"))
    assert len(set(sheets)) == len(changes)
    assert "The first team with 150 or more" in sheets[0]


def test_a_copy_rejoins_under_the_same_code_and_cards(api):
    desk = Holder.drawn(api, 8, tables=2)
    cards, stamp = ok(desk.get("/cards")), {"by": "phone", "at": time.time()}
    copy = from_file_json(ok(desk.get("/file")))
    copy = extended(copy, [ev.SetResult("W1", "t8", **stamp), ev.SetResult("W2", "t4", **stamp)])
    ok(desk.card(1).post("/reports", match="W1", teams=["t1", "t8"], winner="t1"))
    file = file_json(copy)
    assert desk.card(1).post("/rejoin", file=file).status_code == 403
    assert desk.post("/rejoin", file={**file, "id": "another"}).json()["error"] == "other_tournament"
    first, again = (ok(desk.post("/rejoin", file=file)) for _ in range(2))
    assert first == again == {"length": desk.state()["version"], "waiting": 1}
    assert [desk.match(match)["winner"] for match in ("W1", "W2")] == ["t1", "t4"]
    assert ok(desk.get("/cards")) == cards
