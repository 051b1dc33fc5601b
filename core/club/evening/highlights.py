"""What an evening is remembered by."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from core.club.evening.state import Evening, TableMatch

_LONG_RUN = 3


@dataclass(frozen=True)
class Shutouts:
    winners: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Run:
    names: tuple[str, ...]
    wins: int


Moment: TypeAlias = Shutouts | Run | TableMatch
"""A match is the closest."""


def best_moment(evening: Evening) -> Moment | None:
    won = [(match, match.winner) for match in evening.matches if match.winner is not None]
    if shutouts := [match.teams[team] for match, team in won if match.totals[team.other] == 0]:
        return Shutouts(tuple(shutouts))
    wins, best = Counter[str](), Run((), 0)
    for match, team in won:
        wins.update(match.teams[team])
        for name in match.teams[team.other]:
            del wins[name]
        if (most := max(wins.values(), default=0)) > best.wins:
            best = Run(tuple(name for name in match.teams[team] if wins[name] == most), most)
    if best.wins >= _LONG_RUN:
        return best
    return min(
        (match for match, _team in won), key=lambda one: max(one.totals) - min(one.totals), default=None
    )
