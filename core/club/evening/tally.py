"""Tonight's wins, losses and point difference."""

from __future__ import annotations

from dataclasses import dataclass

from core.club.evening.events import Entrant
from core.club.evening.state import Evening
from core.match.seats import TEAMS


@dataclass(slots=True)
class Standing:
    who: Entrant
    won: int = 0
    lost: int = 0
    difference: int = 0


def tally(evening: Evening) -> list[Standing]:
    """Of all who have finished a match, best first."""
    standings: dict[frozenset[str], Standing] = {}
    for match in evening.matches:
        for team in TEAMS if match.winner is not None else ():
            for who in evening.entrants(match.teams[team]):
                standing = standings.setdefault(frozenset(who), Standing(who))
                standing.won += match.winner is team
                standing.lost += match.winner is not team
                standing.difference += match.totals[team] - match.totals[team.other]
    return sorted(standings.values(), key=lambda one: (-one.won, one.lost, -one.difference))


def best_of(standings: list[Standing]) -> list[Standing]:
    """The first, and all who are level with it."""
    figures = [(one.won, one.lost, one.difference) for one in standings]
    return [one for one, its in zip(standings, figures, strict=True) if its == figures[0]]
