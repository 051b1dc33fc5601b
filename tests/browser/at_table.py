"""Playing tiles as a player does."""

import re

from playwright.sync_api import expect

from tests.browser.player import button, showing, tap, tap_on

TILE = re.compile(r"^\d-\d(, doesn’t fit)?$")
FITTING_TILE = re.compile(r"^\d-\d$")


def hand(page):
    return page.get_by_role("button", name=TILE)


def tiles_held(page):
    return [name[:3] for name in hand(page).all_inner_texts()]


def from_menu(page, name):
    tap(page, "More")
    expect(button(page, "Cancel")).to_be_attached()
    if not button(page, name).count():
        tap(page, "Other choices")
    tap(page, name)
    expect(button(page, "Cancel")).to_have_count(0)


def shorten_match(page):
    """From a set-up screen: the lowest target, so that a whole match is a game or three."""
    tap(page, "House rules…", "50", "Back")
    expect(button(page, "House rules: To 50…")).to_be_visible()


def _steps(page):
    names = ["Play this hand", "Pass", "Next game", "See the result"]
    wanted = page.get_by_role("button", name=re.compile(f"^({'|'.join(names)}|I’m .*: show my tiles)$"))
    return wanted, page.locator("flt-semantics-host").get_by_text(re.compile(r"Your turn(\.|: open)"))


def step_due(page):
    """The button that this player should tap now, or "tile", or None if it is for others to act."""
    wanted, own_turn = _steps(page)
    return next(iter(wanted.all_inner_texts()), None) or ("tile" if own_turn.count() else None)


def next_step(page):
    wanted, own_turn = _steps(page)
    expect(wanted.or_(own_turn).first).to_be_attached()
    return step_due(page)


def take_step(page, step):
    """Does it, and waits for the screen to have moved on."""
    if step == "Pass":  # Quick bots can bring the next pass before a frame has shown the last.
        news = showing(page, "nothing fits").inner_text()
        tap(page, step)
        expect(page.get_by_text(news, exact=True)).to_have_count(0)
        return
    if step != "tile":
        tap(page, step)
        expect(button(page, step)).to_have_count(0)
        return
    name = page.get_by_role("button", name=FITTING_TILE).first.inner_text()
    tap(page, name)
    tile, end = button(page, f"{name}…"), button(page, "Play on the…")
    for _ in range(600):
        if end.count():
            tap_on(end.first)
            break
        if not tile.count():
            break
        page.wait_for_timeout(50)
    expect(tile).to_have_count(0)
