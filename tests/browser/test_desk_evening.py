"""The desk takes a sign-up and the fees, and shares the bracket. A table's card then opens the app."""

import struct

import pytest
from playwright.sync_api import expect

from tests.browser.player import button, downloaded, sees, tap, type_into
from tests.browser.support import wait_until_ready
from tests.server.table_client import eventually
from tests.support.evenings import Evening


@pytest.mark.pixels
def test_from_a_sign_up_to_the_brackets_picture(bones, new_device, open_app):
    evening = Evening(bones, ["Ash", "Bay", "Cove"], tables=2, draw=False)
    desk = open_app(f"/t/{evening.code}/key/{evening.key}")
    tap(desk, "Sign-up by QR code", "Open the sign-up")
    sees(desk, "It is open")
    tap(desk, "OK")

    phone = new_device(installed=False).context.new_page()
    phone.goto(f"{bones.hall_url}t/{evening.code}/sign-up")
    phone.get_by_label("Your name").fill("Eva")
    phone.get_by_label("Team name").fill("\u200b")
    phone.get_by_role("button", name="Sign up").click()
    expect(phone.get_by_role("alert")).to_contain_text("invisible characters")
    phone.get_by_label("Team name").fill("Ash")
    phone.get_by_role("button", name="Sign up").dblclick()
    expect(phone.get_by_text("Sent to the desk")).to_be_visible()
    tap(desk, "Wants to sign up. Ash. Eva · this name is already in", "Approve and check in")
    tap(desk, "Mark Ash (Eva) as paid")
    expect(button(desk, "Ash (Eva) has paid")).to_be_visible()
    expect(button(desk, "Wants to sign up…")).to_have_count(0)
    phone.get_by_role("link", name="Your page").click()

    evening.configure(wifi_name="Hall", wifi_password="hush-hush")
    tap(desk, "More", "TV board and printouts")
    with desk.context.expect_page() as opened:
        tap(desk, "TV board")
    tv = opened.value
    expect(tv.get_by_text("Wi-Fi: Hall")).to_be_visible()
    tv.reload()
    expect(tv.get_by_text("Wi-Fi: Hall")).to_be_visible()
    assert tv.url == evening.url
    tv.close()

    tap(desk, "More", "Announcement")
    type_into(desk, "Announcement", "Food at nine")
    tap(desk, "Show it", "Make the draw", "Seed as listed")
    expect(phone.get_by_text("Food at nine")).to_be_visible()
    tap(desk, "Matches", "Bracket")
    picture = downloaded(desk, "Save the picture").read_bytes()
    assert (picture[1:4], min(struct.unpack(">II", picture[16:24])) > 400) == (b"PNG", True)

    desk.goto(f"{bones.url}t/{evening.code}/table#{evening.card(1)}")
    desk.get_by_role("link", name="Keep score").tap()
    wait_until_ready(desk)
    tap(desk, "Ash (Eva) won", "9", "Save: 0 to 9")
    eventually(lambda: evening.get()["matches"][0]["live"])
