"""The app's addresses, after the # in a browser."""

import re
from urllib.parse import quote, unquote, urlsplit

from core.match.record import Record
from core.text.links import visit

NEW_MATCH = "/new"
NEW_TABLE = "/play"
EVENING = "/night"
LEARN = "/learn"
ONLINE = "/online"
DESKS = "/tournaments"
HISTORY = "/history"
LADDER = "/ladder"
SHARED_CLUB = "/shared-club"
RESULTS = "/results"
OUTBOX = "/outbox"
INSTALL = "/install"
RULES = "/rules"
HOUSE_RULES = "/house-rules"
SETTINGS = "/settings"

LINK = "/link"
BRING = "/bring"

LONGEST_LINK = 1_000_000
"""Of one that brings a device's data. Chromium takes twice as much."""

_OF_A_SERVER = re.compile(r"(/(?:c|card|t|shared-club|score)/\w+)(?:@([\w%.~-]+))?(.*)")
_ROUTE = re.compile(r"/[\w%.~@/-]*[\w-]|/", re.ASCII)
_RESULTS = re.compile(rf"#{RESULTS}/(?P<data>[^/]*)")
_ADDRESS = re.compile(r"(?:https?://|^\s*(?=[\w-]+[.:][\w.:-]+(?:[/#]|\s*$)))[^\s<>\"“”]+", re.IGNORECASE)
_PAGE = re.compile(
    r"(?P<server>.*/)(?P<page>t/(?P<code>\w{6})\b(?:/table\b.*#(?P<card>\w+)|.*)|host\b(?![.:-]).*)"
)


def evening(*page: str) -> str:
    return "/".join((EVENING, *page))


def table(match_id: str) -> str:
    return f"/table/{match_id}"


def by_code(code: str, *page: str, server: str = "") -> str:
    """With no `server`, the code is one of the server that this copy of the app came from."""
    return "/".join(("/c", f"{code}@{quote(server, safe='')}" if server else code, *page))


def code_and_server(part: str) -> tuple[str, str]:
    """
    >>> code_and_server("AC3K9X@https%3A%2F%2Fclub.example%2F"), code_and_server("AC3K9X")
    (('AC3K9X', 'https://club.example/'), ('AC3K9X', ''))
    """
    code, _at, server = part.partition("@")
    return code, unquote(server)


def same_code(route: str, *page: str) -> str:
    """Another page of the code that `route` shows, on the same server.

    >>> same_code("/c/AC3K9X@club.example/watch", "review", "1")
    '/c/AC3K9X@club.example/review/1'
    """
    return "/".join((*route.split("/")[:3], *page))


def on_server(route: str, server: str) -> str:
    """
    >>> on_server("/card/AC3K9X/c0ffee", "http://a/"), on_server("/history", "http://a/")
    ('/card/AC3K9X@http%3A%2F%2Fa%2F/c0ffee', '/history')
    """
    coded = _OF_A_SERVER.fullmatch(route)
    return f"{coded[1]}@{quote(server, safe='')}{coded[3]}" if coded and server else route


def in_text(text: str) -> str | None:
    """Where any of Bones's links leads, whichever copy or page it is to, and whatever words are around it.

    >>> in_text("Come! club.example/#/c/AC3K9X/watch."), in_text("AC3K9X")
    ('/at/club.example/c/AC3K9X/watch', None)
    >>> in_text("See a.b/#/results/1eJ\\nz_z")
    '/results/1eJ%0Az_z'
    """
    if results := _RESULTS.search(text):
        return f"{RESULTS}/{quote(results['data'], safe='')}"
    before, is_route, after = text.partition("#/")
    if is_route and (route := _ROUTE.match(f"/{after}")):
        if not (coded := _OF_A_SERVER.fullmatch(route[0])):
            return route[0]
        site = re.split(r"[\s<(\"“]", before)[-1].partition("?")[0].removesuffix("index.html")
        server = unquote(coded[2] or "") or site
        return visit(server, coded[1] + coded[3]) if server.strip("/") else route[0]
    if not (found := _ADDRESS.search(text)):
        return None
    link = found[0].strip().rstrip(".,;:!?)'…")
    if not (page := _PAGE.fullmatch(link[:4000])):
        return None if "?" in link or len(link) > 4000 else visit(link)
    if page["card"]:
        return visit(page["server"], f"/card/{page['code']}/{page['card']}")
    return visit(page["server"], f"/page/{quote(page['page'], safe='')}")


def in_link(link: str) -> str:
    """The route of a link that opened a native build.

    >>> in_link("bones://open/c/AC3K9X"), in_link("https://club.example/#/history"), in_link("")
    ('/c/AC3K9X', '/history', '/')
    """
    parts = urlsplit(link)
    return (in_text(link) if parts.netloc and parts.fragment else None) or parts.fragment or parts.path or "/"


def desk(desk_id: str, *page: str) -> str:
    return "/".join(("/desk", desk_id, *page))


def ladder(page: str, *names: str) -> str:
    return "/".join((LADDER, page, *(quote(name, safe="") for name in names)))


def match(match_id: str, *page: str) -> str:
    return "/".join(("/match", match_id, *page))


def played_game(record: Record, part: str) -> int | None:
    """The number of the finished, played game that a part of a route names."""
    games = enumerate(record.match.finished, start=1)
    return next((number for number, finished in games if finished.game and str(number) == part), None)
