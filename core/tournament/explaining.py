"""Why a team stands where it does, and who has played whom."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from core.tournament.schedule import Side
from core.tournament.state import Tournament
from core.tournament.views import Entrant, Fixture, Line


class By(StrEnum):
    WINS = "wins"
    MARGIN = "margin"
    POINTS = "points"
    CUT = "cut"
    """How far each got in the cut, or in the bracket."""
    DESK = "desk"
    """It chose among level leaders."""


class Gap(NamedTuple):
    """The first thing that parts a team from its neighbour."""

    team: str
    by: By
    ours: int
    theirs: int
    """Their places, for `CUT` and `DESK`."""


class Why(NamedTuple):
    lines: tuple[Line, ...]
    above: Gap | None
    below: Gap | None
    level: tuple[str, ...]
    """The others who share its place."""


def why(state: Tournament, team: str) -> Why:
    ours = state.team(team)
    place = ours.place or 0
    others = [each for each in state.standings if ours.place and each.place and each is not ours]
    above = [each for each in others if (each.place or 0) < place][-1:]
    below = [each for each in others if (each.place or 0) > place][:1]
    return Why(
        tuple(state.lines[team]),
        _gap(state, ours, above[0]) if above else None,
        _gap(state, ours, below[0]) if below else None,
        tuple(each.id for each in others if each.place == place),
    )


def cross_table(state: Tournament) -> dict[tuple[str, str], Fixture]:
    """Each meeting before the cut, under both orders of its teams."""
    table = {}
    for match in state.matches:
        one, other = match.teams
        if match.side is Side.ROUNDS and one and other:
            table[one, other] = table[other, one] = match
    return table


def _gap(state: Tournament, ours: Entrant, theirs: Entrant) -> Gap:
    places = ours.place or 0, theirs.place or 0
    last = state.rounds.get(len(state.rounds))
    if last is None or (last.called and not {ours.id, theirs.id}.isdisjoint(last.cut)):
        return Gap(theirs.id, By.CUT, *places)
    for by in (By.WINS, By.MARGIN, By.POINTS):
        if getattr(ours, by) != getattr(theirs, by):
            return Gap(theirs.id, by, getattr(ours, by), getattr(theirs, by))
    return Gap(theirs.id, By.DESK, *places)
