"""One phone's screens at online tables whose other players come and go through the API."""

import asyncio

import pytest

from tests.server.scores.test_scores import Keeper, scored
from tests.server.table_client import Guest, api_of, four_people, is_over, new_id, ok, play_until

pytestmark = pytest.mark.anyio


async def test_a_latecomer_is_seated_called_and_kept_at_the_result(bones, phones, monkeypatch):
    monkeypatch.setattr("app.online.table.strips.SLOW_SECONDS", 0.2)
    phones.served_by(bones.url)
    with api_of(bones) as api:
        ben = Guest.create(api, "Ben", rules={"target": 50}, timer=600)
        cruz, dee = ben.invite("Cruz"), ben.invite("Dee")
        ben.do("bot", seat=3, level="club")
        ben.do("begin")
        bens, table = ben.stream(), f"/c/{ben.code}"
        phone = await phones.phone(route=table)
        await phone.sees("The match has already begun.")
        await phone.tap("Ask")
        await phone.type("Your name", "Ana")
        await phone.tap("Ask the host")
        await phone.sees("The host has yet to answer.")
        ticket = (await phone.until(lambda: ben.view()["latecomers"]))[0]["ticket"]
        ben.do("admit", ticket=ticket, seat=3)
        await phone.until(lambda: len(phone.hand) == 10)
        await phone.sees("Ben is taking a while.")
        await phone.tap("Nudge")
        assert await asyncio.to_thread(bens.wait, bool, "reaction") == {"seat": 3, "reaction": "nudge"}

        ana = Guest(api, ben.code, (await phone.stored("seat/"))[0]["token"])
        guests = [ben, cruz, dee, ana]
        await asyncio.to_thread(play_until, guests, lambda view: view["awaited"] == [3])
        await phone.until(lambda: phone.title == "Your turn · Bones")
        cruz.do("vote_out", seat=3)
        await phone.sees("The others ask if you have left.")
        await phone.tap("I’m here")
        await phone.until(lambda: not ben.view()["seats"][3]["votes"])

        play_until(guests, is_over)
        await phone.tap("See the result")
        await phone.until(lambda: phone.title == "Bones")
        cruz.do("leave")
        ben.do("rematch")
        await phone.until(lambda: phone.count("Join the rematch"))
        await phone.sees("Cruz")
        await phone.tap("Score sheet and replays")
        await phone.until(lambda: phone.count("Share"))
        assert not phone.count("Rematch")
        await phone.open_link(table)
        await phone.tap("Join the rematch")
        await phone.sees("Seat 2: Empty seat")

        ben.do("bot", seat=1, level="club")
        ben.do("begin")
        bens.hang_up()
        ok(ben.spectator().post("/latecomers", {"name": "Eve", "id": new_id()}))
        await phone.tap("Answer")
        await phone.tap("As my partner, in place of Bot Tito")
        await phone.until(lambda: ben.view()["seats"][1]["name"] == "Eve")
        await phone.tap("More")
        await phone.tap("Leave the table", "Leave")
        await phone.until(lambda: phone.count("Keep score"))
        await phone.until(lambda: ben.view()["seats"][3]["stood_in"])
        assert not phone.count("Back to online table…")


async def test_a_live_score_says_its_age_and_a_tv_shows_the_winners(bones, phones, monkeypatch):
    monkeypatch.setattr("app.online.table.remote_table._LAST_COUNT_SECONDS", 0.2)
    phones.served_by(bones.url)
    phone = await phones.phone()
    with api_of(bones) as api:
        keeper = Keeper(api)
        ok(keeper.put(1, scored(41)))
        bones.sql("UPDATE scores SET expires_at = expires_at - 12 * 60")
        await phone.open_link(f"/c/{keeper.made['code']}")
        await phone.sees("Last updated 12 min ago")
        ok(keeper.put(2, scored(41, 9)))
        await phone.sees("Live")

        guests = four_people(api, rules={"target": 50})
        guests[0].do("begin")
        phone.app.display.size = (1280, 800)
        await phone.open_link(f"/c/{guests[0].code}/watch")
        await phone.sees("Dee")
        winners = ("Ana & Cruz", "Ben & Dee")[play_until(guests, is_over)["winner"]]
        await phone.sees("Winners")
        await phone.sees(f"{winners} won")
