"""What the room's pages say of withdrawals, waiting reports, finals and the time cap."""

import time

import pytest

from core.tournament import events as ev
from tests.server.desk_client import Holder
from tests.server.pages.reading import words
from tests.server.table_client import eventually, ok
from tests.support.brackets import Evening, file_json

pytestmark = pytest.mark.sqlite


def test_a_withdrawn_team_is_neither_still_in_nor_up_next(api, page):
    desk = Holder.drawn(api)
    ok(desk.result("W1", "t1"))
    assert "Team 1" in words(page(desk), "next")
    ok(desk.change("withdraw", teams=["t1"]))
    assert "Team 1" not in words(page(desk), "next")
    own = words(page(desk, "/team/t1"))
    assert ("You withdrew" in own, "out after two losses" in own) == (True, False)
    assert "Team 1 Ana 1 & Cruz 1 withdrew" in words(page(desk, "/teams"))
    assert "– Team 1 (withdrew)" in words(page(desk, "/print/standings"))
    ok(desk.change("withdraw", teams=["t2", "t3"]))
    assert "Not played: Team 3 withdrew too" in words(page(desk, "/team/t2"))


def test_a_report_that_waits_for_the_desk_is_shown_as_such(api, page):
    desk = Holder.drawn(api, tables=1)
    ok(desk.change("configure", changes={"approval": True}))
    ok(desk.card(1).post("/reports", match="W1", teams=["t1", "t4"], winner="t1"))
    assert "Your result is with the desk" in words(page(desk, "/team/t4"))
    assert "Reported: with the desk" in words(page(desk), "now")
    assert "Table 1" not in words(page(desk, "/teams"))


def test_both_finals_are_labelled_and_the_desk_chooses_between_level_finalists(api, page):
    desk = Holder.drawn(api, 2)
    ok(desk.result("W1", "t1"))
    for number, label in enumerate(("Final", "Second final"), start=1):
        for shown in (
            words(page(desk), "now"),
            words(page(desk, "/team/t1")),
            words(page(desk, "/print/sheets")),
        ):
            assert label in shown
        match = ok(desk.card(1).get("/card"))["match"]
        assert (match["side"], match["round"]) == ("final", number)
        ok(desk.result("F1", "t2") if number == 1 else desk.change("withdraw", teams=["t1", "t2"]))
    assert "The desk chooses the champions" in words(page(desk))
    assert (desk.state()["champion"], desk.match("F2")["desk_chooses"]) == (None, True)
    assert ok(desk.result("F2", "t1"))["champion"] == "t1"


def test_an_open_page_hears_that_time_is_up_and_a_hold_doesnt_restart_it(api, page):
    evening = Evening(4, draw=False, time_cap=5)
    evening.now = time.time() - 297
    evening.do(ev.Draw, ("t1", "t2", "t3", "t4"))
    file = file_json(evening.state)
    desk = Holder(api, **ok(api.post("/tournaments/import", json={"file": file})))
    first = page(desk, "/team/t1")
    tag = "" if "Time is up" in first.text else first.headers["etag"]
    assert eventually(lambda: "Time is up" in page(desk, "/team/t1", **{"if-none-match": tag}).text)
    for change in ("hold", "release"):
        ok(desk.change(change, match="W1"))
    assert desk.match("W1")["deadline"] == evening["W1"].deadline
    assert words(page(desk), "now").count("Time is up: last game") == 2
