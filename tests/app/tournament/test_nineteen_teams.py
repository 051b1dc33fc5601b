"""An evening at the desk, with a phone at one table."""

import pytest

from core.messages import tournament_file
from tests.server.desk_client import Holder
from tests.server.table_client import api_of, ok

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
LAPTOP = (1280, 800)
NAMES = [
    *("Ash", "Bay", "Cove", "Dune", "Elm", "Fern", "Glen", "Hill", "Isle", "Jade"),
    *("Key", "Lake", "Moss", "Nook", "Oak", "Pine", "Quay", "Reef", "Sand"),
]


@pytest.fixture
def api(bones):
    with api_of(bones) as client:
        yield client


async def test_nineteen_teams_from_a_pasted_list_to_a_second_final(bones, api, phones):
    phones.served_by(bones.url)
    desk = await phones.phone("desk", "/tournaments")
    desk.app.display.size = LAPTOP
    await desk.tap("Start it with a TV and cards", "Double elimination…", "Add the teams")
    await desk.type("One team a line", "\n".join(f"{name}\t{name} Ana\t{name} Cruz" for name in NAMES))
    await desk.tap("Add 19 teams", "Check in every team", "Make the draw", "Seed as listed")
    await desk.sees("Table 1. Pine v Quay")
    (note,) = await desk.stored("desk/")
    second_desk = Holder(api, note["code"], note["token"])
    state, match = second_desk.state, second_desk.match

    def name_of(team):
        return NAMES[int(team[1:]) - 1]

    async def type_result(playing, winner):
        teams = " v ".join(map(name_of, playing["teams"]))
        row = f"Table {playing['table']}. {teams}. Match {playing['number']} …"
        await desk.tap(row)
        await desk.tap(f"{name_of(winner)} won")
        # The question's sheet hides the row too, so only the server can say that the result has arrived.
        await desk.until(lambda: match(playing["id"])["state"] == "done")
        await desk.until(lambda: not desk.count(row))

    def first_playing():
        return min(
            (match for match in state()["matches"] if match["state"] == "playing"), key=lambda m: m["table"]
        )

    async def play_until(done):
        """The finals are typed at the desk, and the rest at a second one."""
        while not done():
            playing = first_playing()
            # The lower seed loses, except that Quay goes far, and the unbeaten team loses the final.
            winner = (
                "t17" if "t17" in playing["teams"] else min(playing["teams"], key=lambda team: int(team[1:]))
            )
            if playing["id"] in ("F1", "F2"):
                await type_result(playing, playing["teams"][1] if playing["id"] == "F1" else winner)
            else:
                ok(second_desk.result(playing["id"], winner))

    phone = await phones.phone("table", f"/card/{note['code']}/{second_desk.card(1).token}")
    await phone.tap("Quay won", *"90", "Save: 0 to 90")
    await desk.sees("Pine v Quay. 0 – 90")
    phone.offline = True
    await phone.tap("Quay won", *"70", "Save: 0 to 160", "Report it", "Yes, we lost: report it")
    await phone.sees("The report waits on this phone")
    assert match("W1")["state"] == "playing"
    phone.offline = False
    await phone.sees("Reported. The table is free.")
    assert (match("W1")["winner"], match("W1")["score"]) == ("t17", [0, 160])

    def quays_matches():
        return [match for match in state()["matches"] if "t17" in match["teams"]]

    await desk.sees("Ash v Quay")
    await play_until(lambda: sum(match["state"] == "done" for match in quays_matches()) == 3)
    second_round = quays_matches()[1]
    untouched = [
        m
        for m in state()["matches"]
        if m["state"] == "done" and m["side"] == "winners" and "t17" not in m["teams"]
    ]
    await desk.type("Search", "Pine v Quay")
    await desk.tap("Match 1 …", "Correct: Pine won")
    await desk.sees(f"Match {second_round['number']}: Ash v Quay")
    await desk.tap("Go ahead")
    await desk.sees("Ash v Pine")
    assert [match(before["id"])["winner"] for before in untouched] == [
        before["winner"] for before in untouched
    ]

    await desk.tap("Teams")
    await desk.until(lambda: desk.count("Add teams"))  # Until then, Search is the last tab's.
    await desk.type("Search", "Quay")
    await desk.tap("Quay. …", "Withdraw")
    await desk.sees("withdrawn")

    before = state()["matches"]
    bones.stop()
    await desk.sees("The server is out of reach")
    bones.start()
    await desk.sees("Ends about")
    assert state()["matches"] == before

    await play_until(lambda: state()["champion"])
    assert [match(final)["state"] for final in ("F1", "F2")] == ["done", "done"]
    await desk.sees(f"Champions: {name_of(state()['champion'])}")
    places = sorted(team["place"] for team in state()["teams"])
    assert places[:8] == [1, 2, 3, 4, 5, 5, 7, 7]
    exported = await phones.sent_by(desk, "More", "Save a copy", "The whole tournament, to open in Bones")
    assert tournament_file.read_file(exported).champion == state()["champion"]
