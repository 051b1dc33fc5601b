"""What must agree with the number of players: each team, seat and list that an event names."""

from __future__ import annotations

from collections.abc import Sized

from core import errors
from core.errors import N_, Phrase
from core.match.events import Adjust, Bonus, Count, Deal, Draw, End, Event, LayDown, Score, Start, Substitute
from core.match.rules import Rules


def check_players(rules: Rules, event: Event) -> None:
    teams = len(rules.teams)
    match event:
        case Deal() if not rules.is_partnership:
            raise errors.NeedsFourPlayers(players=rules.players)
        case Draw():
            check_length("tiles", event.tiles, teams)
        case Count():
            check_length("pips", event.pips, rules.players)
            _check_number("out", event.out, rules.players)
            _check_number("blocker", event.blocker, rules.players)
        case Start() | Score() | Bonus() | Adjust():
            _check_number("team", event.team, teams)
        case End():
            _check_number("winner", event.winner, teams)
        case LayDown() | Substitute():
            _check_number("seat", event.seat, rules.players)


def check_length(field: str, values: Sized, length: int) -> None:
    if len(values) != length:
        raise errors.BadField(field=field, expected=Phrase(N_("a list of {0}"), (length,)), found=len(values))


def _check_number(field: str, number: int | None, count: int) -> None:
    if number is not None and number >= count:
        expected = Phrase(N_("a whole number from {0} to {1}"), (0, count - 1))
        raise errors.BadField(field=field, expected=expected, found=int(number))
