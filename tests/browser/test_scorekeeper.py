"""Keeping score in the offline app, on a phone."""

import json

import pytest
from playwright.sync_api import expect

from core import codec
from tests.browser.player import (
    button,
    double_tap,
    downloaded,
    key_in,
    put_in_storage,
    replayed,
    sees,
    stored,
    tap,
    type_into,
)
from tests.support.device import scored


def win(page, who, keys, save):
    tap(page, who)
    key_in(page, keys)
    tap(page, f"Save: {save}")


def events_stored(page):
    return [json.loads(text)["events"] for text in stored(page, "match/").values()]


@pytest.mark.pixels
def test_it_installs_and_keeps_a_whole_match_with_no_server_and_a_restart_half_way(
    bones, new_device, open_app
):
    # As on a phone's first visit.
    device, requests = new_device(installed=False, webgl=True, whole_browser=True), []
    device.context.on("request", lambda request: requests.append(request.url))
    page = open_app(on=device)
    assert any(url.endswith("/app.zip") for url in requests)
    assert [url for url in requests if not url.startswith((bones.url, "blob:", "data:"))] == []
    installability = device.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert installability["installabilityErrors"] == []
    # The server's own routes never come from the service worker, and are never mistaken for the app.
    with device.context.new_page() as beside:
        health = beside.goto(bones.url + "healthz")
        assert (health.from_service_worker, health.json()) == (False, {"status": "ok"})

    bones.stop()
    tap(page, "Keep score")
    type_into(page, "Our player", "Ana")
    type_into(page, "Our partner", "Cruz")
    tap(page, "Start")
    win(page, "Ana & Cruz won", "52", "52 to 0")

    device.restart(offline=True)
    page = device.open(bones.url)
    sees(page, "Ana & Cruz 52, 98 to go")
    page.go_back()
    tap(page, "Ana & Cruz 52, Them 0…", "They won", "Tap tiles", "9 pips", "8 pips", "9 pips")
    device.restart(offline=True)
    page = device.open(bones.url)
    sees(page, "17 + 9 = 26")
    tap(page, "5 pips", "Save: 52 to 31")
    win(page, "Ana & Cruz won", "99", "151 to 31")
    expect(page.get_by_role("heading", name="Ana & Cruz won")).to_be_visible()

    result = replayed(downloaded(page, "Share", "As a file"))
    assert (result["totals"], result["winner"]) == ([151, 31], 0)
    assert downloaded(page, "Share", "As a picture").read_bytes().startswith(b"\x89PNG")


TOUCH_BEFORE_THE_NEXT_TAP = """() => {
  const from = document.elementFromPoint;
  document.elementFromPoint = (clientX, clientY) => {
    delete document.elementFromPoint;
    document.head.dispatchEvent(new PointerEvent("pointerdown", { clientX, clientY }));
    return from.call(document, clientX, clientY);
  };
}"""


@pytest.mark.motion
def test_a_double_tap_acts_once_and_quick_keys_all_count(open_app):
    page = open_app()
    # The first half falls on something else, as on the loading screen just before Home opens.
    button(page, "Keep score").evaluate(TOUCH_BEFORE_THE_NEXT_TAP)
    double_tap(page, "Keep score")
    tap(page, "Start")
    # "Save" comes up where "We won" was, and the other way round.
    double_tap(page, "We won")
    double_tap(page, "1")
    double_tap(page, "Save: 11 to 0", once_shown="We won")
    tap(page, "They won", "8", "Save: 11 to 8")
    double_tap(page, "Undo")
    double_tap(page, "More", once_shown="Penalty")
    double_tap(page, "Cancel")
    tap(page, "We won", "2", "Save: 13 to 0")
    sees(page, "Us 13, 137 to go")
    assert [event["points"] for event in events_stored(page)[0]] == [11, 2]


def test_the_browsers_back_reopens_no_saved_entry_and_a_second_tab_overwrites_nothing(open_app):
    first = open_app()
    tap(first, "Keep score", "Start", "Blocked")
    expect(button(first, "Keypad")).to_be_visible()
    first.go_back()
    win(first, "We won", "9", "9 to 0")
    sees(first, "Us 9, 141 to go")
    first.go_back()
    tap(first, "Us 9, Them 0…", "Game 1…", "Correct the numbers", "7")

    second = open_app()
    sees(second, "Save: 7 to 0")
    tap(second, "Back")
    sees(second, "Us 9, 141 to go")
    win(second, "They won", "20", "9 to 20")
    sees(second, "Them 20, 130 to go")

    first.bring_to_front()
    tap(first, "Save…")
    sees(first, "Not saved: it has changed")
    tap(first, "OK", "Back")
    sees(first, "Them 20, 130 to go")
    assert [event["points"] for event in events_stored(first)[0]] == [9, 20]


def test_full_storage_is_reported_and_the_entry_waits(bones, device, open_app):
    page = open_app()
    origin = bones.url.rstrip("/")
    put_in_storage(page, {"match/one": codec.dumps(scored("one"))})
    device.restart()
    blank = device.context.new_page()
    tools = device.context.new_cdp_session(blank)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page = device.open(f"{bones.url}#/match/one")

    win(page, "Ana & Cruz won", "9", "9 to 0")
    sees(page, "storage is full")
    assert events_stored(page) == [[]]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tap(page, "OK", "Save: 9 to 0")
    sees(page, "Ana & Cruz 9, 141 to go")
