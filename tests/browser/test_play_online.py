"""An online table, from two browsers."""

import io
import json
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.at_table import hand, shorten_match, step_due, take_step, tiles_held
from tests.browser.player import (
    downloaded,
    go,
    reload,
    replayed,
    sees,
    showing,
    stored,
    tap,
    type_into,
)
from tests.server.table_client import Guest, api_of, eventually, is_over

NOTE_SIGNALS = """() => {
  globalThis.signals = [];
  navigator.vibrate = (pattern) => Array.isArray(pattern) && signals.push("vibration");
  AudioBufferSourceNode.prototype.start = function () {
    if (this.buffer.duration > 0.4) signals.push("chime");
  };
}"""


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setenv("BONES_BOT_PAUSE", "0.01")


def make_table(page, name="Ana"):
    type_into(page, "Your name", name)
    tap(page, "Make a table")
    sees(page, "Seat 1: ")
    return page.url.rpartition("/")[2]


def share_of_white(target):
    shades = Image.open(io.BytesIO(target.screenshot())).convert("L").histogram()
    return sum(shades[250:]) / sum(shades)


def seat_of(page):
    (text,) = stored(page, "seat/").values()
    return json.loads(text)


def play_beside_bots(guests):
    """To the end, through the API, which is many times quicker than by taps."""

    def has_ended():
        for guest in guests:
            if (view := guest.view())["seat"] in view["awaited"]:
                guest.send(view["legal"][0], view["version"])
        return is_over(view)

    while not has_ended():
        time.sleep(0.01)


def test_two_browsers_and_two_bots_play_a_match_in_a_hall(bones, new_device, open_app):
    phone = new_device()
    ana = open_app("/online", on=new_device(paints=True), plain_http=True)
    shorten_match(ana)
    code = make_table(ana)
    eventually(lambda: share_of_white(showing(ana, "QR code")) > 0.3)
    ben = open_app("/online", on=phone, plain_http=True)
    type_into(ben, "Code", code.lower())
    tap(ben, "Find it")
    sees(ben, f"Table {code}")
    type_into(ben, "Your name", "Ben")
    tap(ben, "Join", "Seat 4: Empty seat…")
    sees(ana, "Seat 4: Ben")
    ben.evaluate(NOTE_SIGNALS)
    tap(ana, "Fill the empty seats with bots", "Begin")

    def drop_out_and_return():
        expect(ben).to_have_title("Your turn · Bones")
        eventually(lambda: set(ben.evaluate("signals")) == {"chime", "vibration"})
        held = tiles_held(ben)
        phone.context.set_offline(True)
        bones.stop()
        sees(ben, "Reconnecting")
        bones.start()
        sees(ana, "away")
        phone.context.set_offline(False)
        expect(ben.get_by_text("Reconnecting")).to_have_count(0)
        reload(ben)
        expect(hand(ben)).to_have_count(len(held))
        assert tiles_held(ben) == held

    step = page = None
    while (page, step) != (ben, "tile"):
        page, step = eventually(lambda: next(((p, step) for p in (ana, ben) if (step := step_due(p))), None))
        if (page, step) == (ben, "tile"):
            drop_out_and_return()
        take_step(page, step)

    for page in (ana, ben):
        expect(showing(page, "Deal verified")).to_have_count(0)
        go(page, "/")  # Drawing each of the moves to come would be most of this test's time.
    with api_of(bones) as api:
        play_beside_bots([Guest(api, code, seat_of(page)["token"]) for page in (ana, ben)])
    for page in (ana, ben):
        go(page, f"/c/{code}")
        sees(page, "Deal verified")

    tap(ana, "Score sheet and replays")
    result = replayed(downloaded(ana, "Share", "As a file"))
    assert result["winner"] is not None
    assert stored(ana, "match/") == stored(ben, "match/")
    tap(ben, "Rematch")
    sees(ben, "Seat 4: Ben")
