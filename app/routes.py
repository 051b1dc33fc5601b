"""The app's addresses, after the # in a browser."""

import re
from urllib.parse import quote, unquote, urlsplit

from core.match.record import Record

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

_INVITATION = re.compile(r"(?P<site>\w[^\s#]*)#/c/(?P<code>\w+(@[\w%.~-]+)?)(?P<page>(/[\w-]+)*)")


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


def in_invitation(text: str) -> str | None:
    """The route of an invitation's link, which may have other words around it.

    >>> in_invitation("Come! club.example/#/c/AC3K9X/watch."), in_invitation("AC3K9X")
    ('/c/AC3K9X@club.example%2F/watch', None)
    """
    if not (link := _INVITATION.search(text)):
        return None
    code, server = code_and_server(link["code"])
    return by_code(code, server=server or link["site"]) + link["page"]


def in_link(link: str) -> str:
    """The route of a link that opened a native build.

    >>> in_link("bones://open/c/AC3K9X"), in_link("https://club.example/#/history"), in_link("")
    ('/c/AC3K9X', '/history', '/')
    """
    parts = urlsplit(link)
    return (in_invitation(link) if parts.netloc else None) or parts.fragment or parts.path or "/"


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
