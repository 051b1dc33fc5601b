"""Taps, typing, storage and streams in Firefox, and as phones run them. WebKit has `test_lasting_address`."""

import pytest
from playwright.sync_api import expect

from tests.browser import engines, passes
from tests.browser.everywhere import DesktopPlayer
from tests.browser.phones import ANDROID, IPHONE, open_on_phone, phone_options
from tests.server.table_client import api_of


def test_keeping_score_and_playing_online_in_firefox(bones, bytecode):
    with engines.firefox() as driver, api_of(bones) as api:
        passes.keep_score(player := DesktopPlayer(driver, bones.url, bytecode))
        passes.play_online(player, api)


@pytest.mark.parametrize(
    ("phone", "alone", "with_a_server"),
    [(ANDROID, passes.keep_score, passes.play_online), (IPHONE, passes.pass_and_play, passes.run_the_desk)],
    ids=["android", "iphone"],
)
@pytest.mark.motion
def test_two_jobs_on_a_phone_with_no_accessibility_tree(phone, alone, with_a_server, bones, new_device):
    player = open_on_phone(new_device(**phone_options(phone)), phone, bones.url)
    expect(player.page.get_by_role("button", name=passes.Names.SCREEN_READER)).to_be_attached()
    alone(player)
    with api_of(bones) as api:
        with_a_server(player, api)
    assert player.page.locator("flt-semantics").count() == 0
