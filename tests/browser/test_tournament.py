"""An evening at the desk, with a phone at one table."""

import json

import pytest
from playwright.sync_api import expect

from core.messages import tournament_file
from tests.browser.player import (
    button,
    downloaded,
    key_in,
    sees,
    stored,
    tap,
    tap_on,
    type_into,
)
from tests.browser.support import wait_until_ready
from tests.server.desk_client import Holder
from tests.server.table_client import api_of, eventually, ok

LAPTOP = (1280, 800)
NAMES = [
    *("Ash", "Bay", "Cove", "Dune", "Elm", "Fern", "Glen", "Hill", "Isle", "Jade"),
    *("Key", "Lake", "Moss", "Nook", "Oak", "Pine", "Quay", "Reef", "Sand"),
]


@pytest.fixture
def api(bones):
    with api_of(bones) as client:
        yield client


def test_nineteen_teams_from_a_pasted_list_to_a_second_final(bones, api, new_device, open_app):
    desk = open_app("/tournaments", on=new_device(viewport=LAPTOP))
    tap(desk, "Start it with a TV and cards", "Double elimination…", "Add the teams")
    type_into(desk, "One team a line", "\n".join(f"{name}\t{name} Ana\t{name} Cruz" for name in NAMES))
    tap(desk, "Add 19 teams", "Check in every team", "Make the draw", "Seed as listed")
    sees(desk, "Table 1. Pine v Quay")
    (note,) = map(json.loads, stored(desk, "desk/").values())
    second_desk = Holder(api, note["code"], note["token"])
    state, match = second_desk.state, second_desk.match

    def name_of(team):
        return NAMES[int(team[1:]) - 1]

    def type_result(playing, winner):
        teams = " v ".join(map(name_of, playing["teams"]))
        row = button(desk, f"Table {playing['table']}. {teams}. Match {playing['number']} …")
        tap_on(row)
        tap(desk, f"{name_of(winner)} won")
        # The question's sheet hides the row too, so only the server can say that the result has arrived.
        eventually(lambda: match(playing["id"])["state"] == "done")
        expect(row).to_have_count(0)

    def first_playing():
        return min(
            (match for match in state()["matches"] if match["state"] == "playing"), key=lambda m: m["table"]
        )

    def play_until(done):
        """The finals are typed at the desk, and the rest at a second one."""
        while not done():
            playing = first_playing()
            # The lower seed loses, except that Quay goes far, and the unbeaten team loses the final.
            winner = (
                "t17" if "t17" in playing["teams"] else min(playing["teams"], key=lambda team: int(team[1:]))
            )
            if playing["id"] in ("F1", "F2"):
                type_result(playing, playing["teams"][1] if playing["id"] == "F1" else winner)
            else:
                ok(second_desk.result(playing["id"], winner))

    device = new_device()
    phone = device.context.new_page()
    phone.goto(f"{bones.hall_url}t/{note['code']}/table#{second_desk.card(1).token}")
    phone.get_by_role("link", name="Keep score").tap()
    wait_until_ready(phone)
    tap(phone, "Quay won")
    key_in(phone, "90")
    tap(phone, "Save: 0 to 90")
    sees(desk, "Pine v Quay. 0 – 90")
    device.context.set_offline(True)
    tap(phone, "Quay won")
    key_in(phone, "70")
    tap(phone, "Save: 0 to 160", "Report it", "Yes, we lost: report it")
    sees(phone, "The report waits on this phone")
    assert match("W1")["state"] == "playing"
    device.context.set_offline(False)
    sees(phone, "Reported. The table is free.")
    assert (match("W1")["winner"], match("W1")["score"]) == ("t17", [0, 160])
    device.close()

    def quays_matches():
        return [match for match in state()["matches"] if "t17" in match["teams"]]

    sees(desk, "Ash v Quay")
    play_until(lambda: sum(match["state"] == "done" for match in quays_matches()) == 3)
    second_round = quays_matches()[1]
    untouched = [
        m
        for m in state()["matches"]
        if m["state"] == "done" and m["side"] == "winners" and "t17" not in m["teams"]
    ]
    type_into(desk, "Search", "Pine v Quay")
    tap(desk, "Match 1 …", "Correct: Pine won")
    sees(desk, f"Match {second_round['number']}: Ash v Quay")
    tap(desk, "Go ahead")
    sees(desk, "Ash v Pine")
    assert [match(before["id"])["winner"] for before in untouched] == [
        before["winner"] for before in untouched
    ]

    tap(desk, "Teams")
    expect(button(desk, "Add teams")).to_be_visible()  # Until then, Search is the last tab's.
    type_into(desk, "Search", "Quay")
    tap(desk, "Quay. …", "Withdraw")
    sees(desk, "withdrawn")

    before = state()["matches"]
    bones.stop()
    sees(desk, "The server is out of reach")
    bones.start()
    sees(desk, "Ends about")
    assert state()["matches"] == before

    play_until(lambda: state()["champion"])
    assert [match(final)["state"] for final in ("F1", "F2")] == ["done", "done"]
    sees(desk, f"Champions: {name_of(state()['champion'])}")
    places = sorted(team["place"] for team in state()["teams"])
    assert places[:8] == [1, 2, 3, 4, 5, 5, 7, 7]
    exported = downloaded(desk, "More", "Save a copy", "The whole tournament, to open in Bones")
    assert tournament_file.read_file(exported.read_bytes()).champion == state()["champion"]
