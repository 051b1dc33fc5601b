"""A link keeps its server, however it reaches the app."""

from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import routes
from app.client.address import tidy_address
from core.text.links import app_link
from tests.support.mutations import seeded

SERVERS = [
    "https://club.example/",
    "https://club.example:8443/",
    "http://192.168.1.20:8150/",
    "http://[::1]:8150/",
    "https://a.example/b%20c/",
]
ROUTES = [
    "",
    "/c/AC3K9X",
    "/c/AC3K9X/seat/aB-9_z",
    "/t/AC3K9X/key/c0",
    "/card/AC3K9X/c0",
    "/shared-club/AC3K9X/c0",
]


def read(route):
    _blank, screen, server, *rest = route.split("/")
    return screen, tidy_address(unquote(server)), "/".join(["", *rest])


@pytest.mark.parametrize("server", SERVERS)
def test_a_link_keeps_its_server_and_route(server):
    for route in ROUTES:
        links = [
            app_link(server, route, app) for app in (None, "https://site.example/b/", "http://site.test/")
        ]
        links += [f"https://static.example/#{routes.on_server(route, server)}"] if route else []
        for link in links:
            for text in (link, f"¡Ven! <{link}>.\nHasta luego", f"({link})."):
                assert read(routes.in_text(text)) == ("at", server, route)
            assert not route or routes.in_link(link) == routes.in_text(link)


@pytest.mark.parametrize(
    ("text", "server", "route"),
    [
        (" 192.168.1.20:8150 ", "http://192.168.1.20:8150/", ""),
        ("https://a.example/?fbclid=1#/c/AC3K9X", "https://a.example/", "/c/AC3K9X"),
        ("https://a.example/b/t/AC3K9X/table?lang=es#c0ffee", "https://a.example/b/", "/card/AC3K9X/c0ffee"),
        ("See https://a.example/t/AC3K9X/teams!", "https://a.example/", "/page/t%2FAC3K9X%2Fteams"),
        ("https://host.example/", "https://host.example/", ""),
    ],
)
def test_a_servers_own_pages_are_links_too(text, server, route):
    assert read(routes.in_text(text)) == ("at", server, route)


@seeded(200)
@given(st.text(), st.text())
def test_whatever_is_pasted_names_a_web_address_or_none(before, after):
    route = routes.in_text(f"{before}#/c/AC3K9X{after}")
    if route.startswith("/at/") and (server := read(route)[1]):
        assert server.startswith(("http://", "https://"))


@pytest.mark.parametrize(
    "text", ["", "AC3K9X", "Milk. Eggs", "https://bank.example/pay?to=1", "a" * 10**6], ids=len
)
def test_other_text_is_no_link(text):
    assert routes.in_text(text) is None
