"""Each job, in Firefox, and as Android phones and iPhones run it. WebKit's are in `test_lasting_address`."""

import pytest
from playwright.sync_api import expect

from tests.browser import engines, passes
from tests.browser.everywhere import DesktopPlayer
from tests.browser.phones import ANDROID, IPHONE, open_on_phone, phone_options
from tests.server.table_client import api_of


def do_each_job(player, bones):
    with api_of(bones) as api:
        passes.keep_score(player)
        passes.pass_and_play(player)
        passes.play_online(player, api)
        passes.run_the_desk(player, api)


def test_each_job_in_firefox(bones):
    with engines.firefox() as driver:
        do_each_job(DesktopPlayer(driver, bones.url), bones)


@pytest.mark.parametrize("phone", [ANDROID, IPHONE], ids=["android", "iphone"])
@pytest.mark.motion
def test_each_job_on_a_phone_with_no_accessibility_tree(phone, bones, new_device):
    player = open_on_phone(new_device(**phone_options(phone)), phone, bones.url)
    expect(player.page.get_by_role("button", name=passes.Names.SCREEN_READER)).to_be_attached()
    do_each_job(player, bones)
    assert player.page.locator("flt-semantics").count() == 0
