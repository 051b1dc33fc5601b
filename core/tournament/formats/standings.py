"""Wins, margin and points."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from core.tournament.facts import Facts
from core.tournament.formats.format import Progress
from core.tournament.schedule import Side
from core.tournament.views import Line, Went

Rank: TypeAlias = tuple[int, ...]
"""The greater stands higher."""


class Tally(NamedTuple):
    wins: int
    margin: int
    points: int


def tally(lines: Iterable[Line]) -> Tally:
    counted = [(line.won, line.margin, line.points) for line in lines]
    return Tally(*map(sum, zip((0, 0, 0), *counted, strict=True)))


def lines_of(facts: Facts, progress: Progress) -> dict[str, list[Line]]:
    """Each team's, in the order of play."""
    lines: dict[str, list[Line]] = {team: [] for team in facts.pairs}
    if (schedule := progress.schedule) is None:
        return lines
    for key in filter(progress.winners.__contains__, progress.lineups):
        side, number, match = schedule.nodes[key].side, schedule.rounds[key], facts.labels[key].id
        seated, (won, lost) = progress.seated(key), _scores(facts, progress, key, side)
        for seat, team in enumerate(seated):
            is_winner = seated[seat % 2] == progress.winners[key]
            if is_winner and key not in progress.both_withdrew:
                lines[team].append(Line(number, match, *won))
            elif not is_winner or side is Side.ROUNDS:
                lines[team].append(Line(number, match, *lost))
    for number, paired in facts.rounds.items():
        if paired.called and (points := paired.bye_points) is not None:
            for team in paired.byes:
                lines[team].append(Line(number, None, Went.BYE, points, points // 2))
                lines[team].sort(key=lambda line: line.round)
    return lines


def shared_places(ranks: Mapping[str, Rank]) -> dict[str, int]:
    """
    >>> shared_places({"a": (1,), "b": (2,), "c": (2,)})
    {'b': 1, 'c': 1, 'a': 3}
    """
    first: dict[Rank, int] = {}
    best_first = sorted(ranks, key=ranks.__getitem__, reverse=True)
    return {team: first.setdefault(ranks[team], place) for place, team in enumerate(best_first, start=1)}


def _scores(facts: Facts, progress: Progress, key: int, side: Side) -> list[tuple[Went, int, int]]:
    """How it went, the points and the margin: for the winners, and for the losers."""
    result = facts.results.get(key)
    if result is not None and not result.forfeit:
        totals = sorted(result.score or (0, 0))
        low, high = totals if facts.settings.whole_totals else (min(it, result.rules.target) for it in totals)
        return [(Went.WON, high, high - low), (Went.LOST, low, low - high)]
    if played := result or facts.calls.get(key):
        target = played.rules.target
    elif side is Side.LOSERS:
        target = facts.settings.rules_for(side).target
    else:
        target = next(facts.withdrawn[it].target for it in progress.seated(key) if it in facts.withdrawn)
    return [(Went.WON_BY_FORFEIT, target, target // 2), (Went.FORFEITED, 0, -target)]
