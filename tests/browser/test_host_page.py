"""An evening of whoever double-clicked Bones."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import button, go, sees, showing, tap, type_into
from tests.browser.support import wait_until_ready
from tests.server.desk_client import Holder
from tests.server.host_client import WIFI, fetching_from, host_link
from tests.server.process import Bones, free_port
from tests.server.table_client import api_of, ok
from tests.support.cloudflared import HOSTNAME, Cloudflared, release


@pytest.fixture
def cloudflared(tmp_path):
    return Cloudflared(tmp_path, free_port())


@pytest.fixture
def bones(tmp_path, app_port, cloudflared):
    with release() as github, Bones(tmp_path, (), fetching_from(github), cloudflared.env, app_port) as server:
        github.file = cloudflared.script
        yield server


def test_the_host_lets_phones_in_from_share_then_friends_and_restores_and_stops(
    bones, cloudflared, new_device
):
    laptop = new_device(viewport=(1280, 800), permissions=["clipboard-read", "clipboard-write"])
    page = laptop.context.new_page()
    page.goto(f"{bones.url}host#wrong")
    expect(page.get_by_text("This page is for whoever started Bones")).to_be_visible()
    page.goto(host_link(bones))
    expect(button(page, "This computer only…")).to_have_attribute("aria-pressed", "true")
    assert page.url == f"{bones.url}host"

    page.get_by_role("link", name="Open the app").tap()
    page.wait_for_url(f"{bones.url}**", wait_until="commit")
    wait_until_ready(page)
    tap(page, "Play online…")
    type_into(page, "Your name", "Ana")
    tap(page, "Make a table")
    sees(page, "Only this computer can join for now.")
    expect(showing(page, "QR code")).not_to_be_attached()
    tap(page, "Share the link", "Let in phones on this Wi-Fi")
    expect(button(page, "OK")).to_be_attached()
    expect(button(page, "Share the link")).to_have_count(1)
    tap(page, "Share the link")
    sees(page, "Copied. It works only on this Wi-Fi.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"http://{WIFI}:{bones.port}/#/c/")

    go(page, "/")
    tap(page, "Host’s page")
    expect(button(page, "Phones on this Wi-Fi…")).to_have_attribute("aria-pressed", "true")
    tap(page, "Anyone with the link…")
    expect(page.get_by_text("This needs the free program cloudflared")).to_be_visible()
    cloudflared.connect()
    tap(page, "Download it and share")
    expect(page.get_by_text(HOSTNAME)).to_be_visible()
    tap(page, "Copy the link")
    assert page.evaluate("navigator.clipboard.readText()").strip() == f"https://{HOSTNAME}"
    with api_of(cloudflared) as friend:
        ok(friend.get("/info"))
    expect(page.get_by_text("Devices that got through: 1")).to_be_visible()
    tap(page, "This computer only…", "Shut them out")
    expect(page.get_by_role("img", name="QR code")).not_to_be_attached()

    with api_of(bones) as api:
        Holder.drawn(api, name="Friday")
        with page.expect_download() as backup:
            tap(page, "Back up")
        Holder.drawn(api, name="Saturday")
    expect(page.get_by_role("link", name="Open the desk")).to_have_count(2)
    for file, outcome in (
        (__file__, "Nothing was restored"),
        (backup.value.path(), "The backup is restored"),
    ):
        with page.expect_file_chooser() as chooser:
            tap(page, "Restore")
        chooser.value.set_files(file)
        tap(page, "Restore it")
        expect(page.get_by_text(outcome)).to_be_visible()
        tap(page, "OK")
    expect(page.get_by_role("link", name="Open the desk")).to_have_count(1)
    page.get_by_role("link", name="Open the desk").tap()
    page.wait_for_url("**#/desk/**", wait_until="commit")
    sees(page, "Friday")
    tap(
        page,
        "More",
        "Hall check and second desk",
        "Hall check",
        "Let phones in",
        "Let in phones on this Wi-Fi",
    )
    sees(page, f"{WIFI}:{bones.port}")

    page.goto(f"{bones.url}host")
    tap(page, "Stop", "Stop Bones")
    expect(page.get_by_text("Bones has stopped")).to_be_visible()
    assert bones.wait() == 0
