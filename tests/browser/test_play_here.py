"""Pass and play, and playing the bots, in the offline app."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from core import codec
from core.match.events import Play
from core.match.record import Record, player_at
from core.match.seats import SEATS
from tests.browser.answers import TWO_FRAMES, wait_for_answer
from tests.browser.at_table import from_menu, hand, next_step, take_step, tiles_held
from tests.browser.player import (
    button,
    double_tap,
    downloaded,
    go,
    put_in_storage,
    reload,
    replayed,
    sees,
    showing,
    stored,
    tap,
    tap_on,
)
from tests.browser.support import wait_until_ready
from tests.server.table_client import eventually
from tests.support.late_games import HANDS, is_won, position, shortly_before, with_five_doubles

TABLET = (820, 1180)
# Flutter's clock stops for a moment after each click, so that a sheet is still closing when its choice shows.
SLOW_SHEETS = """() => {
  const request = requestAnimationFrame;
  let clicked = -Infinity;
  addEventListener("click", () => (clicked = performance.now()), true);
  globalThis.requestAnimationFrame = (draw) => request((time) => draw(time < clicked + 400 ? clicked : time));
}"""


def stored_match(page):
    """The one on the screen."""
    return codec.loads(Record, stored(page)[f"match/{page.url.rpartition('/')[2]}"])


def open_record(page, record):
    put_in_storage(page, {f"match/{record.id}": codec.dumps(record)})
    go(page, "/")
    expect(button(page, "Keep score")).to_be_attached()
    go(page, f"/table/{record.id}")
    return page


def open_position(open_app, bots=(None,) * 4, **options):
    return open_record(open_app(**options), position(bots))


def exposed_tiles(page):
    """Each tile that a screen reader could find."""
    return set(re.findall(r"\b\d-\d\b", page.locator("body").aria_snapshot()))


def assert_only_the_line_shows(page):
    """Or, before the match's first tile, the opening draw."""
    match = stored_match(page).match
    line = [move.tile for move in match.game.moves if isinstance(move, Play)]
    assert exposed_tiles(page) <= set(map(str, line if line or match.finished else match.drawn))


def drag(page, source, target):
    wait_for_answer(page)
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=8)
    page.evaluate(TWO_FRAMES)
    page.mouse.up()
    wait_for_answer(page)


def test_four_people_begin_a_match_and_end_one_offline_behind_the_curtain(bones, new_device, open_app):
    """tests/app/play/test_local_table.py plays all the moves between."""
    page = open_app(on=new_device(viewport=TABLET))
    bones.stop()

    def hand_overs_until(is_done):
        count = 0
        while not is_done(step := next_step(page)):
            if not step.startswith("I’m"):
                take_step(page, step)
                continue
            count, record = count + 1, stored_match(page)
            seat = next(seat for seat in SEATS if player_at(record.teams, seat) in step)
            sees(page, f"Pass to {player_at(record.teams, seat)}")
            assert_only_the_line_shows(page)
            take_step(page, step)
            expect(hand(page)).to_have_count(len(record.match.game.hands[seat]))
            assert set(tiles_held(page)) == set(map(str, record.match.game.hands[seat]))
        return count

    tap(page, "Play", "Four people", "Start")
    # Only the opener's first tile comes with no hand-over of its own.
    assert hand_overs_until(lambda _step: len(stored_match(page).match.game.moves) == 2) == 4 + 1

    open_record(page, late := shortly_before(is_won, position()))
    hand_overs = hand_overs_until(lambda step: step == "See the result")
    record = stored_match(page)
    assert hand_overs == len(record.events) - len(late.events) > 0
    tap(page, "See the result")
    result = replayed(downloaded(page, "Share", "As a file"))
    assert (result["totals"], result["winner"]) == (list(record.match.totals), record.match.winner)


def test_no_hand_shows_after_back_a_reload_or_a_switch_of_apps(open_app):
    page = open_position(open_app)

    def switch_apps():
        for hidden in (True, False):
            page.evaluate(
                """(hidden) => {
                  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                  document.dispatchEvent(new Event("visibilitychange"));
                  if (hidden && !document.body.inert) throw new Error("The hand was left in view");
                }""",
                hidden,
            )

    def back_and_forward():
        page.go_back()
        expect(button(page, "Keep score")).to_be_visible()
        page.go_forward()

    def reopen():
        address = page.url.partition("#")[0]
        page.goto("about:blank")
        page.goto(address)
        wait_until_ready(page)

    def read_the_sheet():
        from_menu(page, "Score sheet and replays")
        assert json.loads(downloaded(page, "Share", "As a file").read_text())["events"] == [
            {"type": "start", "team": 1}
        ]
        tap(page, "Carry on")

    for interruption in (switch_apps, back_and_forward, partial(reload, page), reopen, read_the_sheet):
        tap(page, "I’m Ana: show my tiles")
        expect(hand(page)).to_have_count(10)
        interruption()
        sees(page, "Ben played 7-6 · Cruz played 6-5 · Dee played 5-2. Pass to Ana")
        assert_only_the_line_shows(page)
    tap(page, "I’m Ana: show my tiles")
    sees(page, "Ana’s hand")
    tap(page, "More")
    expect(button(page, "Sort")).to_be_visible()
    expect(button(page, "Hint").or_(button(page, "Keyboard"))).to_have_count(0)


@pytest.mark.motion
@pytest.mark.pixels
def test_a_tile_slides_home_and_a_double_tap_reaches_neither_it_nor_the_next_curtain(open_app):
    page = open_record(open_app(), with_five_doubles())
    double_tap(page, "Play this hand", once_shown="You open, partner")
    sees(page, "9-4 beat 3-2 in the draw")
    expect(hand(page)).to_have_count(10)
    expect(button(page, "You open, partner")).to_be_visible()

    open_record(page, position())
    # Python's waits take ten times as long, so that a busy machine draws a frame before one ends.
    page.workers[-1].evaluate(
        "() => { const wait = setTimeout; globalThis.setTimeout = (then, ms) => wait(then, ms * 10); }"
    )
    # Notes whether each such button could be pressed in the frame in which it first appeared.
    page.evaluate(
        """() => new MutationObserver(() => {
          for (const button of document.querySelectorAll("flt-semantics[role=button]"))
            (globalThis.atFirst ??= {})[button.textContent] ??= button.ariaDisabled ?? "false";
        }).observe(document.body, { subtree: true, childList: true, attributes: true })"""
    )
    tap(page, "I’m Ana: show my tiles", "7-0", "I’m Ben: show my tiles")
    at_first = page.evaluate("atFirst")
    assert (at_first["7-0"], at_first["I’m Ben: show my tiles"]) == ("true", "true")

    # The tile that slid lies just where a table that is opened afresh draws it.
    def felt():
        return page.screenshot(clip={"x": 70, "y": 120, "width": 250, "height": 400})

    eventually(lambda: felt() == felt())
    slid = felt()
    go(page, "/")
    expect(button(page, "Keep score")).to_be_attached()
    go(page, "/table/one")
    sees(page, "Pass to Ben")
    eventually(lambda: felt() == slid)


@pytest.mark.motion
def test_tapping_dragging_turning_and_the_keyboard(new_device, open_app):
    page = open_position(open_app, (None, "heavy", "heavy", "heavy"), on=new_device(viewport=(360, 640)))

    def played_then_undone():
        expect(hand(page)).to_have_count(9)
        play = stored_match(page).match.game.moves[3]
        page.keyboard.press("u")
        expect(hand(page)).to_have_count(10)
        wait_for_answer(page)
        return str(play.tile), play.on, play.bend

    tap(page, "9-9, doesn’t fit")
    sees(page, "9-9 doesn't fit: the ends are 7 and 2.")
    boxes = [tile.bounding_box() for tile in hand(page).all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert len({round(box["y"]) for box in boxes}) == 2

    tap(page, "7-2", "Play on the 2")
    assert played_then_undone() == ("7-2", 2, None)
    drag(page, button(page, "7-2"), showing(page, "Open end: 7"))
    assert played_then_undone() == ("7-2", 7, None)
    turn = page.get_by_role("button", name=re.compile("^Turn (left|right)$")).first
    from_menu(page, "Turn a tile")
    tap(page, "7-0")
    tap_on(turn)
    assert played_then_undone()[2] is not None
    button(page, "7-0").hover()
    page.mouse.down()
    sees(page, "Which way?")
    page.mouse.up()
    tap_on(turn)
    assert played_then_undone()[2] is not None

    drag(page, button(page, "7-2"), hand(page).first)
    expect(hand(page).first).to_have_text("7-2")
    page.keyboard.press("1")
    sees(page, "7-2 fits both ends")
    page.keyboard.press("2")
    assert played_then_undone() == ("7-2", 2, None)
    go(page, "/")
    tap(page, "Ana & Cruz 0…")
    expect(hand(page).first).to_have_text("7-2")

    # Tiles that move behind a sheet are then found at their new places.
    def places():
        return hand(page).evaluate_all(
            "(all) => all.map((tile) => Math.round(tile.getBoundingClientRect().x))"
        )

    before = places()
    tap(page, "7-2", "Play on the 2")
    expect(hand(page)).to_have_count(9)
    page.evaluate(SLOW_SHEETS)
    from_menu(page, "Undo")
    expect(hand(page)).to_have_count(10)
    eventually(lambda: places() == before)

    # On a phone held sideways, each seat keeps clear of the Back arrow and of the hand.
    seats = page.get_by_text(re.compile(r", bot, \d+ tiles")).or_(
        page.get_by_label(re.compile(r", bot, \d+ tiles"))
    )

    def seats_keep_clear():
        # Python lays the table out afresh for a new size, and a part that it replaces has no box.
        parts = [button(page, "More"), button(page, "Back"), hand(page).first, *map(seats.nth, range(3))]
        more, back, tile, *seat_boxes = boxes = [part.bounding_box() for part in parts]
        return (
            all(boxes)
            and 0 <= page.viewport_size["width"] - more["x"] - more["width"] < 8
            and all(box["y"] >= back["y"] + back["height"] for box in seat_boxes)
            and all(0 <= box["x"] <= tile["x"] - box["width"] for box in seat_boxes)
        )

    for width in (640, 740):
        page.set_viewport_size({"width": width, "height": 360})
        page.evaluate(TWO_FRAMES)
        wait_for_answer(page)
        eventually(seats_keep_clear)
        expect(seats).to_have_count(3)


@pytest.mark.motion
def test_a_game_against_master_offline_with_a_hint_and_its_review(bones, open_app):
    page = open_record(open_app(), record := position((None, "master", "master", "master")))
    bones.stop()
    from_menu(page, "Hint")
    sees(page, "Hint: 7-")
    tap(page, "7-0")
    expect(hand(page)).to_have_count(9)
    eventually(lambda: len(stored_match(page).match.game.moves) > 4)
    open_record(page, shortly_before(lambda match: match.finished, record))
    while (step := next_step(page)) not in ("Next game", "See the result"):
        take_step(page, step)
    sees(page, "Ana counts")
    tap(page, "Review")
    sees(page, "Chances of winning this game: Ana & Cruz")
    expect(page.get_by_text("Looking for the moves that mattered")).to_have_count(0, timeout=120_000)
    sees(page, "its player could know")

    tap(page, "First move", "Next move", "Next move")
    sees(page, "Cruz played 6-5")
    tap(page, "Play from here", "My own tiles")
    sees(page, "Your turn")
    sees(page, "Ana (practice)’s hand")
    assert sorted(tiles_held(page)) == sorted(HANDS[0].split())
