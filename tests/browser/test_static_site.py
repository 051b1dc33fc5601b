"""A static copy of the app, at an address of its own, and the servers that it reaches from there."""

import pytest
from playwright.sync_api import expect

from tests.browser.at_table import hand
from tests.browser.player import button, go, reload, sees, tap, tap_on, type_into
from tests.browser.static_host import StaticHost
from tests.server.process import free_port, run_bones
from tests.server.table_client import Guest, api_of


@pytest.fixture
def host(tmp_path):
    static = StaticHost(tmp_path)
    yield static
    static.stop()


def use_server(page, address):
    tap(page, "Use another server")
    field = page.get_by_role("textbox", name="Server address")
    tap_on(field)
    expect(field).to_have_attribute("data-read", "")
    field.fill(address)
    tap(page, "Use this server")


def test_a_static_copy_takes_an_invitation_an_address_or_the_server_that_it_names(
    bones, new_device, host, bytecode
):
    run_bones("site", host.site)
    bytecode.put_on(host.site)
    with api_of(bones) as api:
        watched, joined = Guest.create(api).code, Guest.create(api).code
    page = new_device(installed=False).open(f"{host.hall_url}#/online")
    sees(page, "someone runs a server")
    expect(button(page, "Make a table")).to_have_count(0)
    expect(button(page, "Enter a server’s address")).to_be_visible()

    type_into(page, "Code or link", f"Come and play: {bones.url}#/c/{watched}")
    tap(page, "Find it", "Just watch, or be the shared table")
    sees(page, "Seat 1: ")
    reload(page)
    sees(page, "Seat 1: ")

    go(page, "/online")
    sees(page, f"Connected to {bones.url}")
    use_server(page, f"127.0.0.1:{free_port()}")
    sees(page, "No server in reach")
    expect(button(page, "Make a table")).to_be_disabled()

    # A link that is opened goes to the site's own server, although this device has chosen another.
    run_bones("site", host.site, "--server", bones.url)
    go(page, f"/c/{joined}")
    reload(page)
    type_into(page, "Your name", "Ben")
    tap(page, "Join")
    sees(page, "Seat 1: ")

    go(page, "/online")
    use_server(page, "")
    expect(button(page, "Use another server")).to_be_visible()
    expect(page.get_by_text(bones.url)).to_have_count(0)
    tap(page, "Make a table", "Fill the empty seats with bots", "Begin")
    expect(hand(page)).to_have_count(10)
