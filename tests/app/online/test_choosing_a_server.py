"""An app that came from a static site takes an invitation, an address, or the server that the site names."""

import socket

import pytest

from tests.server.process import free_port
from tests.server.table_client import Guest, api_of
from tests.support.phones import SITE

pytestmark = pytest.mark.anyio


async def use_server(phone, address):
    await phone.tap("Use another server")
    await phone.type("Server address", address)
    await phone.tap("Use this server")


async def test_each_way_to_a_server(bones, phones):
    with api_of(bones) as api:
        watched, joined = Guest.create(api).code, Guest.create(api).code
    phone = await phones.phone(route="/online")
    await phone.sees("someone runs a server", "Enter a server’s address")
    assert not phone.shows("Make a table")

    await phone.type("Code or link", f"Come and play: {bones.url}#/c/{watched}")
    await phone.tap("Find it", "Just watch, or be the shared table")
    await phone.sees("Seat 1: ")
    await phone.reload()
    await phone.sees("Seat 1: ")

    await phone.go("/online")
    await phone.sees(f"Connected to {bones.url}")
    await use_server(phone, f"127.0.0.1:{free_port()}")
    await phone.sees("No server in reach")
    assert not phone.count("Make a table")

    # A link that is opened goes to the site's own server, although this device has chosen another.
    phones.served_by(bones.url, site=SITE)
    await phone.open_link(f"/c/{joined}")
    await phone.reload()
    await phone.type("Your name", "Ben")
    await phone.tap("Join")
    await phone.sees("Seat 1: ")

    await phone.go("/online")
    await use_server(phone, "")
    await phone.sees("Use another server")
    assert not phone.shows(bones.url)
    await phone.tap("Make a table", "Fill the empty seats with bots", "Begin")
    await phone.until(lambda: len(phone.hand) == 10)


async def test_an_address_that_is_being_typed_stays_when_the_last_one_turns_out_dead(phones):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        phones.served_by(f"http://127.0.0.1:{silent.getsockname()[1]}/")
        phone = await phones.phone(route="/online")
        await phone.tap("Use another server")
        await phone.type("Server address", "192.168.")
        assert phone.shows("Connecting…")
    await phone.sees("No server in reach")
    assert phone.shows("Server address=192.168.")
