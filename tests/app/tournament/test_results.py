"""Results that go wrong: a form left open, an online table, the time cap, and both finals on one phone."""

import pytest

from tests.server.desk_client import Holder
from tests.server.table_client import api_of, ok
from tests.support.evenings import past_the_cap

pytestmark = pytest.mark.anyio


@pytest.fixture
def api(bones, phones):
    phones.served_by(bones.url)
    with api_of(bones) as client:
        yield client


async def win_a_game(phone, team, points):
    await phone.tap(f"{team} won", *points, "Save…")


async def test_a_form_left_open_at_the_desk_overwrites_no_result(api, phones):
    organiser = past_the_cap(api)
    desk = await phones.phone("desk", f"/t/{organiser.code}/key/{organiser.token}")
    await desk.sees("Table 2 · time is up: last game")
    await desk.tap("Table 2…", "Result with a score")
    await desk.type("Team 2", "20")
    await desk.type("Team 3", "1500")
    ok(organiser.result("W2", "t2", forfeit=True))

    await desk.tap("Save: Team 3 won")
    await desk.sees("Is 20 – 1500 right?")
    await desk.tap("Yes, save it")
    await desk.sees("Now: Team 2 v Team 3")
    assert [organiser.match("W2")[key] for key in ("winner", "forfeit")] == ["t2", True]

    await desk.tap("OK", "Back", "Table 1…", "Other choices", "Play it at an online table")
    await desk.sees("The four players join with this code")
    first = organiser.match("W1")["online"]
    await desk.tap("OK", "Table 1…", "Other choices", "Void the online table", "Void it and start a new one")
    await desk.sees("The four players join with this code")
    assert organiser.match("W1")["online"] not in (first, None)


async def test_the_desk_chooses_the_champions_when_both_finalists_withdraw(api, phones):
    level = Holder.drawn(api, 2)
    desk = await phones.phone("desk", f"/t/{level.code}/key/{level.token}")
    await desk.tap("Table 1. Team 1 v Team 2…", "No-show or forfeit", "Both: withdraw…")
    await desk.sees("both withdrew: choose the champions")
    await desk.tap("Match 2…", "Champions: Team 2")
    assert await desk.until(lambda: level.state()["champion"]) == "t2"


async def test_one_phone_through_the_cap_a_hold_a_correction_and_both_finals(api, phones):
    organiser = past_the_cap(api)
    ok(organiser.result("W2", "t2"))
    ok(organiser.change("close_table", table=2))
    phone = await phones.phone("table", f"/card/{organiser.code}/{organiser.card(1).token}")
    await phone.sees("Time is up, and the score is level")
    ok(organiser.change("hold", match="W1"))
    await phone.sees("The desk has put this match on hold")
    ok(organiser.change("release", match="W1"))
    await win_a_game(phone, "Team 1", "41")
    await phone.sees("The tournament needs this result")
    await phone.tap("Report it", "Yes, we lost: report it")
    await phone.sees("Reported. The table is free.")
    assert organiser.match("W1")["score"] == [41, 0]
    ok(organiser.result("W1", "t4", score=[41, 60], force=True))
    await phone.sees("The desk has this result: Team 4 won")

    for match, winner in (("W3", "t4"), ("L1", "t1"), ("L2", "t1")):
        ok(organiser.result(match, winner))
    await phone.open_link(f"/card/{organiser.code}/{organiser.card(1).token}")
    await phone.sees("Final · Table 1")
    await win_a_game(phone, "Team 1", "150")
    await phone.tap("Report it", "Yes, we lost: report it")
    await phone.sees("they play a second final")
    assert not phone.count("Rematch")
    await phone.tap("Second final")
    await phone.sees("Second final · Table 1")
    ok(organiser.card(1).post("/matches/F2/keeper"))
    await phone.sees("Another phone keeps this score now")
    await phone.tap("Score here")
    await phone.sees("Second final · Table 1")
    await win_a_game(phone, "Team 4", "150")
    await phone.tap("Report it", "Yes, we lost: report it")
    await phone.sees("The tournament is over")
    assert await phone.until(lambda: organiser.state()["champion"]) == "t4"
