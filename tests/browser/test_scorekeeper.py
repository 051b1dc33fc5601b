"""Keeping score in the offline app, on a phone."""

import json

import pytest
from playwright.sync_api import expect

from core import codec
from core.match.events import Score
from core.match.seats import Team
from core.messages import match_file
from tests.browser.player import (
    button,
    double_tap,
    downloaded,
    key_in,
    put_in_storage,
    reload,
    replayed,
    sees,
    stored,
    tap,
    type_into,
)
from tests.support.device import scored

NAMES = {"Our player": "Ana", "Our partner": "Cruz", "Their player": "Ben", "Their partner": "Dee"}


def win(page, who, keys, save):
    tap(page, who)
    key_in(page, keys)
    tap(page, f"Save: {save}")


def block(page, counts, save):
    """On the keypad, which can add."""
    tap(page, "Blocked", "Keypad")
    for count, then in zip(counts, ["Next: Ben", "Next: Cruz", "Next: Dee", f"Save: {save}"], strict=True):
        key_in(page, count)
        tap(page, then)


def halves(*tiles):
    return [f"{pips} pips" for tile in tiles for pips in tile.split("-")]


def events_stored(page):
    return [json.loads(text)["events"] for text in stored(page, "match/").values()]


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
    for label, name in NAMES.items():
        type_into(page, label, name)
    tap(
        page,
        "Start",
        "Who starts?…",
        "Enter the opening draw",
        *halves("9-3", "8-4"),
        "Save: Ana & Cruz start",
    )
    sees(page, "9-3 beat 8-4 in the draw")

    win(page, "Ana & Cruz won", "9+5+12", "26 to 0")
    block(page, ["31", "12", "7", "9+5"], "52 to 0")
    page.evaluate("globalThis.taps = 0; addEventListener('pointerup', () => taps++, true)")
    tap(page, "Blocked", "9", "9", "20", "30", "Save: 52 to 0")
    assert page.evaluate("taps") == 6
    sees(page, "Ben & Dee start: game 3 was tied")
    tap(page, "Five doubles", "Dee")
    sees(page, "Ana & Cruz start: Dee laid down five doubles")

    device.restart(offline=True)
    page = device.open(bones.url)
    sees(page, "Ana & Cruz 52, 98 to go")
    page.go_back()
    tap(page, "Ana & Cruz 52, Ben & Dee 0…", "Ben & Dee won", "Tap tiles", *halves("9-8", "9"))
    device.restart(offline=True)
    page = device.open(bones.url)
    sees(page, "17 + 9 = 26")
    tap(page, *halves("5"), "Save: 52 to 31")
    tap(page, "Game 1…", "Correct the numbers")
    key_in(page, "41")
    tap(page, "Save: 67 to 31")
    sees(page, "Ana & Cruz 67, 83 to go")
    sees(page, "Game 2: Ana & Cruz 26 (blocked). Totals: 67 to 0")
    win(page, "Ana & Cruz won", "90", "157 to 31")
    expect(page.get_by_role("heading", name="Ana & Cruz won")).to_be_visible()

    result = replayed(downloaded(page, "Share", "As a file"))
    assert (result["totals"], result["winner"]) == ([157, 31], 0)
    assert [game["ending"] for game in result["games"]] == ["scored", "blocked", "tied", "scored", "scored"]
    assert downloaded(page, "Share", "As a picture").read_bytes().startswith(b"\x89PNG")

    tap(page, "Rematch")
    sees(page, "Ana & Cruz 0, 150 to go")
    tap(page, "Back", "Ladder", "Ana: won 1, lost 0…")
    sees(page, "Against Ben: won 1, lost 0")
    tap(page, "Back", "Back", "Keep score", "Same four as last time")
    expect(button(page, "Dee")).to_have_count(0)


def test_slips_of_the_hand_lose_and_double_nothing(open_app):
    page = open_app()
    tap(page, "Keep score", "Start", "We won")
    key_in(page, "271")
    sees(page, "can hold 270 at most")
    expect(button(page, "Save")).to_be_disabled()
    tap(page, "Delete")
    button(page, "Save: 27 to 0").evaluate("save => { save.click(); save.click(); }")
    sees(page, "Us 27, 123 to go")

    tap(page, "They won", "8")
    page.set_viewport_size({"width": 844, "height": 390})
    expect(button(page, "Save: 27 to 8")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 844})
    reload(page)
    expect(button(page, "Save: 27 to 8")).to_be_enabled()
    tap(page, "Back")
    sees(page, "Us 27, 123 to go")
    assert stored(page, "draft/") == {}
    assert events_stored(page) == [[{"type": "score", "team": 0, "points": 27}]]

    win(page, "We won", "100", "127 to 0")
    win(page, "They won", "30", "127 to 30")
    tap(page, "Game 1…", "Correct the numbers")
    key_in(page, "72")
    tap(page, "Save: 172 to 0")
    sees(page, "Game 3: Them 30 (won)")
    assert len(events_stored(page)[0]) == 3
    tap(page, "Drop them and save")
    expect(button(page, "Rematch")).to_be_enabled()
    tap(page, "Undo")
    sees(page, "Them 30, 120 to go")
    tap(page, "More", "Penalty", "Take points off: Them", "5", "Save: 127 to 25", "Undo", "Redo")
    sees(page, "Them 25, 125 to go")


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


def test_import_export_and_a_damaged_record(open_app, tmp_path):
    page = open_app()
    put_in_storage(page, {"match/bad": '{"format": "bones-match", "vers'})
    reload(page)
    tap(page, "1 stored match can’t be read.")

    backup = tmp_path / "backup.json"
    for points, answer, report in [
        (150, None, "New: 1."),
        (150, None, "Already here: 1."),
        (160, "Keep both", "New: 1."),
    ]:
        backup.write_text(match_file.dump_collection([scored("one", Score(Team.B, points))]))
        with page.expect_file_chooser() as chooser:
            tap(page, "Open a copy")
        chooser.value.set_files(backup)
        if answer:
            tap(page, answer)
        sees(page, report)
        tap(page, "OK")
    expect(button(page, "Ana & Cruz 0, Ben & Dee…")).to_have_count(2)

    exported = downloaded(page, "Save a copy", "CSV, for a spreadsheet").read_text(encoding="utf-8-sig")
    assert len(exported.splitlines()) == 3
    tap(page, "OK")
    assert (
        downloaded(page, "This match can’t be read", "Save it as a file").read_text()
        == stored(page)["match/bad"]
    )
