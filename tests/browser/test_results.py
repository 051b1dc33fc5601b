"""Results that go wrong: a mistyped score, a form left open, the time cap, and both finals on one phone."""

import time

from playwright.sync_api import expect

from core.tournament import events as ev
from tests.browser.player import button, key_in, sees, tap, type_into
from tests.browser.support import wait_until_ready
from tests.server.desk_client import Holder
from tests.server.table_client import api_of, eventually, ok
from tests.support.brackets import Evening, file_json


def shows(page, words):
    """A table's page holds all its words, and hides most."""
    expect(page.get_by_text(words).filter(visible=True).first).to_be_visible()


def past_the_cap(api):
    """Four teams on two tables, whose first matches have run out of time."""
    evening = Evening(4, draw=False, tables=2, time_cap=30)
    evening.now = time.time() - 1900
    evening.do(ev.Draw, ("t1", "t2", "t3", "t4"))
    file = file_json(evening.state)
    return Holder(api, **ok(api.post("/tournaments/import", json={"file": file})))


def win_a_game(phone, team, points):
    tap(phone, f"{team} won")
    key_in(phone, points)
    tap(phone, "Save…")


def test_an_evening_of_results_that_go_wrong(bones, new_device, open_app):
    with api_of(bones) as api:
        organiser = past_the_cap(api)
        desk = open_app(f"/t/{organiser.code}/key/{organiser.token}", on=new_device(viewport=(820, 1180)))
        sees(desk, "Table 2 · time is up: last game")
        tap(desk, "Table 2…", "Result with a score")
        type_into(desk, "Team 2", "20")
        type_into(desk, "Team 3", "1500")

        phone = new_device(viewport=(360, 640)).context.new_page()
        phone.goto(f"{bones.hall_url}t/{organiser.code}/table#{organiser.card(2).token}")
        shows(phone, "Time is up")
        tap(phone, "Report the result")
        phone.get_by_role("radio", name="Team 2").check()
        phone.get_by_role("textbox", name="Team 2").fill("171")
        phone.get_by_role("textbox", name="Team 3").fill("152")
        tap(phone, "Continue")
        shows(phone, "Both teams can’t reach 150")
        tap(phone, "Correct it")
        phone.get_by_role("textbox", name="Team 2").fill("1520")
        phone.get_by_role("textbox", name="Team 3").fill("88")
        tap(phone, "Continue")
        shows(phone, "further past 150 than one game can go")
        tap(phone, "It is right: ask the desk", "We lost: confirm")
        shows(phone, "No match could end on that score")
        tap(phone, "Done")
        shows(phone, "Reported: with the desk")
        tap(phone, "Report it again")
        phone.get_by_role("radio", name="Team 2").check()
        phone.get_by_role("checkbox").check()
        shows(phone, "gave up")
        ok(organiser.change("close_table", table=2))
        tap(phone, "Continue", "We lost: confirm", "Done")
        shows(phone, "This table is closed")

        tap(desk, "Save: Team 3 won")
        sees(desk, "Is 20 – 1500 right?")
        tap(desk, "Yes, save it")
        sees(desk, "Now: Team 2 v Team 3")
        assert [organiser.match("W2")[key] for key in ("winner", "forfeit")] == ["t2", True]

        tap(desk, "OK", "Back", "Table 1…", "Other choices", "Play it at an online table")
        sees(desk, "The four players join with this code")
        first = organiser.match("W1")["online"]
        tap(
            desk,
            "OK",
            "Table 1…",
            "Other choices",
            "Void the online table",
            "Void it and start a new one",
        )
        sees(desk, "The four players join with this code")
        assert organiser.match("W1")["online"] not in (first, None)

        level = Holder.drawn(api, 2)
        desk.goto(f"{bones.url}#/t/{level.code}/key/{level.token}")
        tap(desk, "Table 1. Team 1 v Team 2…", "No-show or forfeit", "Both: withdraw…")
        sees(desk, "both withdrew: choose the champions")
        tap(desk, "Match 2…", "Champions: Team 2")
        assert eventually(lambda: level.state()["champion"]) == "t2"
        desk.close()

        phone.goto(f"{bones.hall_url}#/card/{organiser.code}/{organiser.card(1).token}")
        wait_until_ready(phone)
        sees(phone, "Time is up, and the score is level")
        ok(organiser.change("hold", match="W1"))
        sees(phone, "The desk has put this match on hold")
        ok(organiser.change("release", match="W1"))
        win_a_game(phone, "Team 1", "41")
        sees(phone, "The tournament needs this result")
        tap(phone, "Report it", "Yes, we lost: report it")
        sees(phone, "Reported. The table is free.")
        assert organiser.match("W1")["score"] == [41, 0]
        ok(organiser.result("W1", "t4", score=[41, 60], force=True))
        sees(phone, "The desk has this result: Team 4 won")

        for match, winner in (("W3", "t4"), ("L1", "t1"), ("L2", "t1")):
            ok(organiser.result(match, winner))
        phone.goto(f"{bones.hall_url}#/card/{organiser.code}/{organiser.card(1).token}")
        sees(phone, "Final · Table 1")
        win_a_game(phone, "Team 1", "150")
        tap(phone, "Report it", "Yes, we lost: report it")
        sees(phone, "they play a second final")
        expect(button(phone, "Rematch")).to_have_count(0)
        tap(phone, "Second final")
        sees(phone, "Second final · Table 1")
        ok(organiser.card(1).post("/matches/F2/keeper"))
        sees(phone, "Another phone keeps this score now")
        tap(phone, "Score here")
        sees(phone, "Second final · Table 1")
        win_a_game(phone, "Team 4", "150")
        tap(phone, "Report it", "Yes, we lost: report it")
        sees(phone, "The tournament is over")
        assert eventually(lambda: organiser.state()["champion"]) == "t4"
