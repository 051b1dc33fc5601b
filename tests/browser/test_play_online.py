"""Online tables and live scores, from two browsers."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.at_table import hand, shorten_match, step_due, take_step, tiles_held
from tests.browser.player import button, downloaded, key_in, replayed, sees, showing, stored, tap, type_into
from tests.browser.support import wait_until_ready
from tests.server.table_client import eventually


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setenv("BONES_BOT_PAUSE", "0.05")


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


def test_two_browsers_and_two_bots_play_a_match_in_a_hall(bones, new_device, open_app):
    phone = new_device()
    ana = open_app("/online", plain_http=True)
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
    tap(ana, "Fill the empty seats with bots", "Begin")

    def drop_out_and_return():
        held = tiles_held(ben)
        phone.context.set_offline(True)
        bones.stop()
        sees(ben, "Reconnecting")
        bones.start()
        sees(ana, "away")
        phone.context.set_offline(False)
        expect(ben.get_by_text("Reconnecting")).to_have_count(0)
        ben.reload()
        wait_until_ready(ben)
        expect(hand(ben)).to_have_count(len(held))
        assert tiles_held(ben) == held

    playing, bens_turns = [ana, ben], 0
    for _poll in range(5000):
        for page in playing:
            step = step_due(page)
            bens_turns += page is ben and step == "tile"
            if page is ben and step == "tile" and bens_turns == 2:
                drop_out_and_return()
            if step in ("Next game", "See the result"):
                expect(showing(page, "Deal verified")).to_have_count(0)
            if step:
                take_step(page, step)
            if step == "See the result":
                sees(page, "Deal verified")
                playing.remove(page)
        if not playing:
            break
        ana.wait_for_timeout(100)
    assert bens_turns > 2

    tap(ana, "Score sheet and replays")
    result = replayed(downloaded(ana, "Share", "As a file"))
    assert result["winner"] is not None
    assert stored(ana, "match/") == stored(ben, "match/")
    tap(ben, "Rematch")
    sees(ben, "Seat 4: Ben")


def test_a_seat_moves_by_a_private_link_and_a_spectator_sees_no_hand(bones, new_device, open_app):
    old = open_app("/online")
    code = make_table(old)
    tap(old, "Fill the empty seats with bots", "Begin")
    expect(hand(old)).to_have_count(10)
    held = tiles_held(old)

    other = new_device()
    new = open_app(f"/c/{code}/watch", on=other)
    sees(new, "Ana, 10 tiles, to play")
    tap(old, "More", "React", "Well played!")
    sees(new, "Ana: Well played!")
    expect(hand(new)).to_have_count(0)

    new.goto(f"{bones.url}#/c/{code}/seat/{seat_of(old)['token']}")
    sees(old, "You no longer have a seat here")
    expect(hand(new)).to_have_count(10)
    assert tiles_held(new) == held
    assert new.url.endswith(f"#/c/{code}")


def test_a_live_score_follows_the_scorekeeper_through_an_outage(bones, new_device, open_app):
    keeper = open_app()
    tap(keeper, "Keep score", "Start", "More", "Share the live score")
    sees(keeper, "Anyone with this code")
    tap(keeper, "OK")
    (share,) = map(json.loads, stored(keeper, "live/").values())
    watcher = open_app(f"/c/{share['code']}", on=new_device())
    sees(watcher, "Live")

    bones.stop()
    tap(keeper, "We won")
    key_in(keeper, "41")
    tap(keeper, "Save: 41 to 0")
    sees(keeper, "Us 41, 109 to go")
    sees(watcher, "Reconnecting")
    bones.start()
    sees(watcher, "Us 41, 109 to go")
    expect(button(watcher, "Game 1…")).to_have_count(0)

    tap(keeper, "More", "Share the live score", "Stop sharing")
    sees(watcher, "No longer shared")
