"""A tournament that moves from a phone to a server, and desks that lose that server."""

import pytest

from tests.support.cases import TESTS
from tests.support.evenings import Evening

pytestmark = pytest.mark.anyio


async def test_from_a_sign_up_forms_file_on_a_phone_to_a_server_and_on_to_a_champion_without_it(
    bones, phones
):
    phones.served_by(bones.url)
    phones.to_pick = [("form.csv", (TESTS / "cases" / "rosters" / "sign-up-form.csv").read_bytes())]
    first = await phones.phone("first", "/tournaments")
    await first.tap("Start it on this device only", "Double elimination…", "Add the teams")
    await first.tap("Open a file")
    await first.tap("Add 3 teams", "Check in every team", "Make the draw", "Seed as listed")
    await first.tap("Table 1. Double Trouble v La Pollona…", "Double Trouble won")
    await first.sees("Los Tigres v Double Trouble")
    await first.tap("More", "Move it to the server")
    await first.sees("Code ")
    (note,) = await first.stored("desk/")

    second = await phones.phone("second", f"/t/{note['code']}/key/{note['token']}")
    await first.tap("Table 1. Los Tigres v Double Trouble…", "Los Tigres won")
    await second.sees("La Pollona")
    assert note["token"] not in second.route
    bones.stop()
    await second.tap("Carry on without the server", "Carry on here", "Table 1…", "La Pollona won")
    await second.sees("Los Tigres v La Pollona")
    await second.reload()
    await second.tap("Log")
    await second.tap(next(name for name in second.buttons if "La Pollona won" in name))
    await second.tap("Undo this", "Go ahead")
    await second.sees("Undid: Match 3: La Pollona won")
    await second.tap("Tables", "Table 1…", "Double Trouble won", "Table 1…", "Los Tigres won")
    await second.sees("Champions: Los Tigres")
    bones.start()


async def test_a_desk_rejoins_and_is_asked_about_a_report_that_came_meanwhile(bones, phones):
    phones.served_by(bones.url)
    evening = Evening(bones, ["Ash", "Bay", "Cove", "Dune"], tables=2)
    desk, card = await phones.phone("desk", f"/t/{evening.code}/key/{evening.key}"), evening.card(1)
    await desk.sees("Ash v Dune")
    bones.stop()
    await desk.sees("This device’s copy is from")
    await desk.tap("Carry on without the server", "Carry on here")
    await desk.sees("It rejoins by itself")
    desk.offline = True
    await desk.tap("Table 2…", "Bay won", "Table 1…", "Dune won")
    await desk.sees("Dune v Bay")
    bones.start()
    evening.post("/reports", card, match="W1", teams=["t1", "t4"], winner="t1")
    desk.offline = False
    await desk.sees(f"Code {evening.code}")
    assert [match["winner"] for match in evening.get()["matches"][:2]] == ["t1", "t2"]
    await desk.tap("A report needs you…", "Approve", "Go ahead")
    await desk.until(lambda: evening.get()["matches"][0]["winner"] == "t4")
    assert evening.get("/card", card)["table"] == 1
