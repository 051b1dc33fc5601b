"""One browser at online tables whose other players come and go through the API."""

from playwright.sync_api import expect

from tests.browser.at_table import hand
from tests.browser.player import button, sees, tap, type_into
from tests.browser.test_play_online import seat_of
from tests.server.scores.test_scores import Keeper, scored
from tests.server.table_client import Guest, api_of, eventually, four_people, is_over, new_id, ok, play_until

NOTE_SIGNALS = """() => {
  globalThis.signals = [];
  navigator.vibrate = (pattern) => Array.isArray(pattern) && signals.push("vibration");
  AudioBufferSourceNode.prototype.start = function () {
    if (this.buffer.duration > 0.4) signals.push("chime");
  };
}"""


def test_a_latecomer_is_seated_called_and_kept_at_the_result(bones, open_app):
    with api_of(bones) as api:
        ben = Guest.create(api, "Ben", rules={"target": 50}, timer=600)
        cruz, dee = ben.invite("Cruz"), ben.invite("Dee")
        ben.do("bot", seat=3, level="club")
        ben.do("begin")
        bens, table = ben.stream(), f"{bones.url}#/c/{ben.code}"
        page = open_app(f"/c/{ben.code}")
        page.evaluate(NOTE_SIGNALS)
        sees(page, "The match has already begun.")
        tap(page, "Ask")
        type_into(page, "Your name", "Ana")
        tap(page, "Ask the host")
        sees(page, "The host has yet to answer.")
        ticket = bens.wait(lambda view: view["latecomers"])["latecomers"][0]["ticket"]
        ben.do("admit", ticket=ticket, seat=3)
        expect(hand(page)).to_have_count(10)
        sees(page, "Ben is taking a while.")
        tap(page, "Nudge")
        assert bens.wait(bool, "reaction") == {"seat": 3, "reaction": "nudge"}

        ana = Guest(api, ben.code, seat_of(page)["token"])
        guests = [ben, cruz, dee, ana]
        play_until(guests, lambda view: view["awaited"] == [3])
        expect(page).to_have_title("Your turn · Bones")
        eventually(lambda: set(page.evaluate("signals")) == {"chime", "vibration"})
        cruz.do("vote_out", seat=3)
        sees(page, "The others ask if you have left.")
        tap(page, "I’m here")
        eventually(lambda: not ben.view()["seats"][3]["votes"])

        play_until(guests, is_over)
        tap(page, "See the result")
        expect(page).to_have_title("Bones")
        cruz.do("leave")
        ben.do("rematch")
        expect(button(page, "Join the rematch")).to_be_enabled()
        sees(page, "Cruz")
        tap(page, "Score sheet and replays")
        expect(button(page, "Share")).to_be_visible()
        expect(button(page, "Rematch")).to_have_count(0)
        page.goto(table)
        tap(page, "Join the rematch")
        sees(page, "Seat 2: Empty seat")

        ben.do("bot", seat=1, level="club")
        ben.do("begin")
        bens.hang_up()
        ok(ben.spectator().post("/latecomers", {"name": "Eve", "id": new_id()}))
        tap(page, "Answer")
        tap(page, "As my partner, in place of Bot Tito")
        eventually(lambda: ben.view()["seats"][1]["name"] == "Eve")
        tap(page, "More")
        tap(page, "Leave the table", "Leave")
        expect(button(page, "Keep score")).to_be_visible()
        eventually(lambda: ben.view()["seats"][3]["stood_in"])
        expect(button(page, "Back to online table…")).to_have_count(0)

        keeper = Keeper(api)
        ok(keeper.put(1, scored(41)))
        bones.sql("UPDATE scores SET expires_at = expires_at - 12 * 60")
        page.goto(f"{bones.url}#/c/{keeper.made['code']}")
        sees(page, "Last updated 12 min ago")
        ok(keeper.put(2, scored(41, 9)))
        sees(page, "Live")

        guests = four_people(api, rules={"target": 50})
        guests[0].do("begin")
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(f"{bones.url}#/c/{guests[0].code}/watch")
        sees(page, "Dee")
        winners = ("Ana & Cruz", "Ben & Dee")[play_until(guests, is_over)["winner"]]
        sees(page, "Winners")
        sees(page, f"{winners} won")
