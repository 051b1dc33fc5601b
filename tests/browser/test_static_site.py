"""A static copy of the app, at an address of its own, and the server that it names."""

import pytest

from tests.browser.player import sees, tap, type_into
from tests.browser.static_host import StaticHost
from tests.server.process import run_bones
from tests.server.table_client import Guest, api_of


@pytest.fixture
def host(tmp_path):
    static = StaticHost(tmp_path)
    yield static
    static.stop()


def test_a_static_copy_joins_a_table_at_the_server_that_it_names(bones, new_device, host, bytecode):
    run_bones("site", host.site, "--server", bones.url)
    bytecode.put_on(host.site)
    with api_of(bones) as api:
        ana = Guest.create(api)
        page = new_device(installed=False).open(f"{host.hall_url}#/c/{ana.code}")
        type_into(page, "Your name", "Ben")
        tap(page, "Join")
        sees(page, "Seat 1: ")
        assert "Ben" in [seat and seat["name"] for seat in ana.view()["seats"]]
