"""Online tables and live scores, from two browsers."""

import io
import json
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.at_table import hand, shorten_match, step_due, take_step, tiles_held
from tests.browser.player import (
    button,
    downloaded,
    go,
    key_in,
    reload,
    replayed,
    sees,
    showing,
    stored,
    tap,
    type_into,
)
from tests.server.table_client import Guest, api_of, eventually, is_over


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
        reload(ben)
        expect(hand(ben)).to_have_count(len(held))
        assert tiles_held(ben) == held

    bens_turns = 0
    while bens_turns < 3:
        page, step = eventually(lambda: next(((p, step) for p in (ana, ben) if (step := step_due(p))), None))
        bens_turns += page is ben and step == "tile"
        if page is ben and step == "tile" and bens_turns == 2:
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


def test_watching_from_a_second_device(bones, new_device, open_app):
    one, other = open_app(), open_app(on=new_device())
    check_live_score_through_an_outage(bones, one, other)
    check_spectator_sees_no_hand_until_the_seat_moves(bones, one, other)


def check_spectator_sees_no_hand_until_the_seat_moves(bones, old, new):
    go(old, "/online")
    code = make_table(old)
    tap(old, "Fill the empty seats with bots", "Begin")
    expect(hand(old)).to_have_count(10)
    held = tiles_held(old)

    go(new, f"/c/{code}/watch")
    sees(new, "Ana, 10 tiles, to play")
    tap(old, "More", "React", "Well played!")
    sees(new, "Ana: Well played!")
    expect(hand(new)).to_have_count(0)

    new.goto(f"{bones.url}#/c/{code}/seat/{seat_of(old)['token']}")
    sees(old, "You no longer have a seat here")
    expect(hand(new)).to_have_count(10)
    assert tiles_held(new) == held
    assert new.url.endswith(f"#/c/{code}")


def check_live_score_through_an_outage(bones, keeper, watcher):
    tap(keeper, "Keep score", "Start", "More", "Share the live score")
    sees(keeper, "Anyone with this code")
    tap(keeper, "OK")
    (share,) = map(json.loads, stored(keeper, "live/").values())
    go(watcher, f"/c/{share['code']}")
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
