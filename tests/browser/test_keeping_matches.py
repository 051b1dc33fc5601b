"""Installing, backups and the move from Safari to the Home Screen, with stand-ins for Apple's rules."""

import json

from playwright.sync_api import expect

from core.match.events import Score
from core.match.seats import Team
from core.messages import match_file
from tests.browser import stand_ins
from tests.browser.installed import FORGET_STORED_DATA
from tests.browser.player import button, downloaded, key_in, sees, showing, stored, tap
from tests.browser.support import wait_until_ready
from tests.support.device import scored

OFFER = "Install Bones, to keep your matches safe"
SEVEN_DAYS = "after seven days without a visit"


def finish_a_match(page):
    tap(page, "Keep score", "Start", "We won")
    key_in(page, "150")
    tap(page, "Save: 150 to 0")


def test_matches_move_from_a_safari_tab_to_the_home_screen(device, open_app):
    device.context.add_init_script(stand_ins.ONLY_INSIDE_A_TAP)
    device.context.add_init_script(stand_ins.SAFARI_TAB)
    page = open_app()
    expect(button(page, OFFER)).to_have_count(0)
    finish_a_match(page)
    expect(button(page, OFFER)).to_be_visible()
    tap(page, OFFER)
    sees(page, "choose “Add to Home Screen”")
    backup = downloaded(page, "Save a backup")
    tap(page, "Back")
    expect(button(page, "Rematch")).to_be_visible()
    tap(page, "Back", "History")
    expect(button(page, "Install")).to_be_visible()
    sees(page, SEVEN_DAYS)
    matches = stored(page, "match/")

    page.goto(page.url.partition("#")[0] + "healthz")
    page.evaluate(FORGET_STORED_DATA)
    device.context.add_init_script(stand_ins.HOME_SCREEN_APP)
    page.goto(page.url.removesuffix("healthz"))
    wait_until_ready(page)
    sees(page, "Used Bones in Safari?")
    tap(page, "Used Bones in Safari?…", "Open a copy")
    sees(page, "one more tap")
    with page.expect_file_chooser() as chooser:
        tap(page, "Choose a file")
    chooser.value.set_files(backup)
    sees(page, "New: 1.")
    assert stored(page, "match/") == matches

    tap(page, "OK", "Back", "History", "Save a copy", "Backup, to open in Bones", "Save the file")
    assert page.evaluate("shared.files[0].text()") == backup.read_text()
    expect(showing(page, SEVEN_DAYS)).to_have_count(0)

    tap(page, "More", "Paste a copied backup")
    page.locator("#sheet textarea").tap()
    page.keyboard.insert_text(match_file.dump_collection([scored("two", Score(Team.B, 150))]))
    tap(page, "Open it")
    sees(page, "New: 1.")

    # The same page, now as a browser that has its own prompt and hasn't promised to keep anything.
    page.evaluate("""() => {
        delete navigator.standalone;
        navigator.storage.persist = navigator.storage.persisted = async () => false;
    }""")
    page.evaluate(stand_ins.OFFER_TO_INSTALL, "dismissed")
    tap(page, "OK", "Back", OFFER)
    expect(button(page, OFFER)).to_have_count(0)
    assert page.evaluate("prompts") == 1
    assert json.loads(stored(page)["settings"])["install_answered"] is True
    page.evaluate(stand_ins.OFFER_TO_INSTALL, "accepted")
    tap(page, "History")
    sees(page, "may delete your matches")
    tap(page, "More", "Install Bones", "Install")
    sees(page, "Bones is installed on this device.")
