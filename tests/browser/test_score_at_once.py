"""The score on the loading screen, and the score said aloud."""

import json

from playwright.sync_api import expect

from core import codec
from core.match.events import Score
from core.match.seats import Team
from core.match.summary import summarise
from tests.browser.player import go, key_in, put_in_storage, read_storage_again, sees, tap
from tests.support.device import scored

NEVER_STARTS = "Worker.prototype.postMessage = () => {};"
# As in WebKit, the first words must be asked for during a tap.
VOICES = """
globalThis.said = [];
globalThis.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [
  { name: "far", lang: "en-US", localService: false, default: true },
  { name: "Spanish", lang: "es-MX", localService: true },
  { name: "own", lang: "en-GB", localService: true },
];
let allowed = false;
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({ text, voice }) => {
  allowed ||= event?.type === "pointerup";
  if (allowed && text) said.push([voice.name, text]);
};
"""


def test_the_score_is_said_and_a_loading_tab_shows_it_through_each_change(bones, device, open_app):
    device.context.add_init_script(VOICES)
    page = open_app()
    older = scored("older", Score(Team.B, 9))
    stored = {"match/older": codec.dumps(older), "summary/open/older": codec.dumps(summarise(older))}
    put_in_storage(page, stored | {"settings": json.dumps({"say_score": True})})
    read_storage_again(page)
    tap(page, "Keep score", "3 players", "Start", "Blocked", "31", "12", "7", "Save: 0 to 0 to 43")
    page.wait_for_function("() => said.length")
    assert page.evaluate("said") == [["own", "Player 1, 0. Player 2, 0. Player 3, 43."]]

    loading = device.context.new_page()
    loading.add_init_script(NEVER_STARTS)
    loading.goto(bones.url)
    totals, names = loading.locator("#glance b"), loading.locator("#glance span")
    expect(totals).to_have_text(["0", "0", "43"])
    expect(names).to_have_text(["Player 1", "Player 2", "Player 3"])
    expect(loading.get_by_role("status")).to_have_text("Bones is opening. Wait a moment before you tap.")

    tap(page, "Game 1…", "Change to: Player 2 won")
    key_in(page, "99")
    tap(page, "Save: 0 to 99 to 0")
    expect(totals).to_have_text(["0", "99", "0"])
    tap(page, "Player 2 won")
    key_in(page, "60")
    tap(page, "Save: 0 to 159 to 0")
    sees(page, "Rematch")
    expect(names).to_have_text(["Ana & Cruz", "Ben & Dee"])

    # A link to the finished match shows no other's score.
    loading.goto("about:blank")
    loading.goto(page.url)
    loading.wait_for_function("() => globalThis._flutter")
    expect(totals).to_have_count(0)
    loading.goto("about:blank")
    loading.goto(f"{bones.url}#/match/older")
    expect(totals).to_have_text(["0", "9"])
    go(page, "/match/older")
    tap(page, "More", "Delete this match", "Delete it")
    expect(totals).to_have_count(0)
    expect(loading.get_by_role("status")).to_have_text("Shuffling the tiles…")
