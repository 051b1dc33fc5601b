"""A Swiss of 14 teams with a cut, from its list to its champion."""

import json

from playwright.sync_api import expect

from tests.browser.player import sees, stored, tap, type_into
from tests.server.desk_client import Holder
from tests.server.table_client import api_of, eventually, ok

NAMES = "Ash Bay Cove Dune Elm Fern Glen Hill Isle Jade Key Lake Moss Nook".split()  # noqa: SIM905


def test_fourteen_teams_through_a_killed_server_and_an_offline_desk(bones, new_device, open_app):
    desk = open_app("/tournaments", on=new_device(viewport=(1280, 800)))
    tap(desk, "Start it with a TV and cards", "Teams: more", "Teams: more")
    tap(desk, "Change the house rules", "Cuban…", "Done", "5 rounds, then a final. Swiss…", "Add the teams")
    type_into(desk, "One team a line", "\n".join(f"{name}\t{name} Ana\t{name} Cruz" for name in NAMES))
    tap(desk, "Add 14 teams", "Check in every team", "Ends about…", "Rounds: less", "The best 4", "Save")
    tap(desk, "Make the draw", "Seed as listed")
    sees(desk, "Table 1. Ash v Hill")
    (note,) = map(json.loads, stored(desk, "desk/").values())
    with api_of(bones) as api:
        key = Holder(api, note["code"], note["token"])
        cards = {table: key.card(table) for table in range(1, 8)}
        url = f"t/{key.code}"

        def playing(number):
            def found():
                return [m for m in key.state()["matches"] if (m["state"], m["round"]) == ("playing", number)]

            eventually(found)
            return found()

        def report(*matches):
            """The better seed wins."""
            for match in matches:
                winner = min(match["teams"], key=lambda team: int(team[1:]))
                score = [104 if team == winner else 10 + match["number"] for team in match["teams"]]
                said = {"match": match["id"], "teams": match["teams"], "winner": winner, "score": score}
                assert ok(cards[match["table"]].post("/reports", **said))["status"] == "accepted"

        room = new_device(installed=False, viewport=(1920, 1080)).context
        tv, card = room.new_page(), room.new_page()
        card.goto(f"{bones.hall_url}{url}/table#{cards[1].token}")
        card.get_by_role("button", name="Report the result").click()
        card.get_by_role("radio", name="Ash").check()
        card.locator("[name=score0]").fill("112")
        card.locator("[name=score1]").fill("3")
        card.get_by_role("button", name="Continue").click()
        card.get_by_role("button", name="We lost: confirm").click()
        expect(card.get_by_text("Result accepted")).to_be_visible()
        card.close()
        report(*playing(1))
        sees(desk, "Ash. place 1. won 1, lost 0 · margin +97 · points 100")

        *others, last = playing(2)
        report(*others)
        sees(desk, f"Table {others[-1]['table']}. free")
        before = key.state()["matches"]
        bones.stop()
        sees(desk, "The server is out of reach")
        tap(desk, "Carry on without the server", "Carry on here")
        desk.context.set_offline(True)
        winner = NAMES[int(last["teams"][0][1:]) - 1]
        tap(desk, f"Table {last['table']}. …", f"{winner} won")
        sees(desk, "Round 3 of 4")  # Paired in the browser, with no network.
        (copy,) = map(json.loads, stored(desk, "tournament/").values())
        paired = [event for event in copy["events"] if event["type"] == "pair_round"][-1]["tables"]
        bones.start()
        assert key.state()["matches"] == before
        desk.context.set_offline(False)
        sees(desk, f"Code {key.code}")
        assert [match["teams"] for match in playing(3)] == paired

        report(*playing(3))
        tv.goto(f"{bones.hall_url}{url}")
        expect(tv.get_by_text("Round 4 of 4")).to_be_visible()
        expect(tv.locator("a.rank:visible")).to_have_count(14)
        for number in (4, 5, 6):
            report(*playing(number))
        sees(desk, "Champions: Ash")
        expect(tv.locator(".champion strong")).to_have_text("Ash")
        state = key.state()
    meetings = [frozenset(match["teams"]) for match in state["matches"] if match["round"] <= 4]
    assert (len(meetings), len(set(meetings)), len(state["matches"])) == (28, 28, 31)
    assert sorted(team["place"] for team in state["teams"])[:5] == [1, 2, 3, 3, 5]
