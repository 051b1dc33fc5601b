"""An invitation's link keeps its server, however it reaches the app."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import resume, routes
from app.client.address import tidy_address
from tests.support.mutations import seeded

SERVERS = [
    "https://club.example/",
    "http://192.168.1.20:8150/",
    "http://[::1]:8150/",
    "https://a.example/b%20c/",
]
PAGES = [(), ("watch",), ("seat", "aB-9_z")]


def read(route):
    _blank, screen, part, *page = route.split("/")
    code, server = routes.code_and_server(part)
    return screen, code, tidy_address(server), tuple(page)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("server", SERVERS)
def test_a_link_keeps_its_server_code_and_page(server, page):
    link = f"{server}#{routes.by_code('AC3K9X', *page)}"
    from_another_copy = f"https://static.example/#{routes.in_invitation(link)}"
    for text in (link, f"¡Ven! <{link}>.\nHasta luego", from_another_copy):
        assert read(routes.in_invitation(text)) == ("c", "AC3K9X", server, page)
    assert routes.in_link(link) == routes.in_invitation(link)
    assert resume.match_shown(routes.in_link(link)) == "AC3K9X"


@seeded(200)
@given(st.text(), st.text())
def test_whatever_is_pasted_names_a_web_address_or_none(before, after):
    if route := routes.in_invitation(f"{before}#/c/AC3K9X{after}"):
        screen, _code, server, _page = read(route)
        assert screen == "c"
        assert server is None or server.startswith(("http://", "https://"))


@pytest.mark.parametrize("text", ["", "AC3K9X", "https://club.example/", "https://club.example/#/history"])
def test_other_text_is_no_invitation(text):
    assert routes.in_invitation(text) is None
