"""The app's addresses, after the # in a browser."""

from core.record import Record

NEW_MATCH = "/new"
NEW_TABLE = "/play"
ONLINE = "/online"
DESKS = "/tournaments"
HISTORY = "/history"
INSTALL = "/install"
RULES = "/rules"
HOUSE_RULES = "/house-rules"
SETTINGS = "/settings"


def table(match_id: str) -> str:
    return f"/table/{match_id}"


def by_code(code: str, *page: str) -> str:
    return "/".join(("/c", code, *page))


def desk(desk_id: str, *page: str) -> str:
    return "/".join(("/desk", desk_id, *page))


def match(match_id: str, *page: str) -> str:
    return "/".join(("/match", match_id, *page))


def played_game(record: Record, part: str) -> int | None:
    """The number of the finished, played game that a part of a route names."""
    games = enumerate(record.match.finished, start=1)
    return next((number for number, finished in games if finished.game and str(number) == part), None)
