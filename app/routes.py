"""The app's addresses, after the # in a browser."""

NEW_MATCH = "/new"
HISTORY = "/history"
RULES = "/rules"
HOUSE_RULES = "/house-rules"
SETTINGS = "/settings"


def match(match_id: str, *page: str) -> str:
    return "/".join(("/match", match_id, *page))
