"""A club's players and seasons as JSON."""

from __future__ import annotations

from core.club.players import Player, Players
from core.errors import N_
from core.messages.fields import Field
from core.messages.record_json import MAX_TEXT

_MAX_SEASONS = 500
_UNIX_TIMES = range(10**10)


def write_players(players: Players) -> list[object]:
    return [{"name": one.name, "known_as": list(one.known_as), "listed": one.listed} for one in players.all]


def read_players(field: Field) -> Players:
    return Players(tuple(map(_read_player, field.items())))


def _read_player(field: Field) -> Player:
    known_as = tuple(name.text(MAX_TEXT) for name in field["known_as"].items())
    return Player(field["name"].text(MAX_TEXT), known_as, field["listed"].flag())


def read_seasons(field: Field) -> list[int]:
    """The time at which each began, but the first."""
    if len(starts := field.items()) > _MAX_SEASONS:
        field.refuse(N_("a list of at most {0}"), _MAX_SEASONS)
    return sorted({start.number(_UNIX_TIMES) for start in starts})
