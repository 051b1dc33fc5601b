"""Whose match it is, when substitutes have played in it."""

from __future__ import annotations

from collections import Counter
from operator import itemgetter

from core.match.names import fold
from core.match.record import Record, Teams, player_at, with_player
from core.match.sheet import rows


def lineup(record: Record) -> Teams:
    """While it is in play, who has the seats. Once it is won, whom it counts for.

    That is whoever played more of its games in each seat, and of those who are level, the last to hold it.
    """
    if not record.substitutes:
        return record.teams
    teams = record.seated[-1]
    if record.match.winner is None:
        return teams
    games = [record.seated[row.index] for row in rows(record.rules, record.events) if row.outcome]
    for seat in record.rules.seats:
        played = Counter(fold(player_at(game, seat)) for game in games)
        holders = (player_at(then, seat) for then in reversed(record.seated))
        _games, name = max(((played[fold(name)], name) for name in holders), key=itemgetter(0))
        teams = with_player(teams, seat, name)
    return teams
