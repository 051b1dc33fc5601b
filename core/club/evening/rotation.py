"""Pairing people off so that turns stay level, and two meet again as late as they can.

Taking the best pairing at each step leads to a dead end, where all who are due a turn have met.
So this looks ahead, for an order in which each pairing that is still unused gets its turn.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count
from typing import TypeAlias

Pairing: TypeAlias = tuple[int, int]
"""Two places in the line, the lower first."""

# Every pairing of twelve people.
_LOOK_AHEAD = 66
# Pairings tried. A count, not a time, so that each device gives the same answer.
_EFFORT, _EFFORT_IN_A_CROWD = 4000, 300
# With more than this many, dead ends are rare and each try costs more.
_FEW = 12


def pair_off(
    turns: Sequence[int], met: Counter[Pairing], away: frozenset[int], wanted: int, each_round: int
) -> list[Pairing]:
    """`wanted` pairings of those who aren't `away`. Later rounds have `each_round`, and everyone."""
    if not wanted:
        return []
    everyone = list(combinations(range(len(turns)), 2))
    fewest = min(met[pairing] for pairing in everyone)
    repeats = {pairing: met[pairing] - fewest for pairing in everyone}
    plans = (_Search(turns, repeats, wanted, each_round).plan(away, allowed) for allowed in count())
    return next(plan for plan in plans if len(plan) >= wanted)[:wanted]


class _Search:
    def __init__(
        self, turns: Sequence[int], repeats: dict[Pairing, int], wanted: int, each_round: int
    ) -> None:
        self._turns, self._repeats = list(turns), dict(repeats)
        self._wanted, self._each_round = wanted, each_round
        self._goal = max(wanted, min(_LOOK_AHEAD, sum(not times for times in repeats.values())))
        self._effort = _EFFORT if len(turns) <= _FEW else _EFFORT_IN_A_CROWD
        self._path: list[Pairing] = []
        self._best: list[Pairing] = []

    def plan(self, away: frozenset[int], repeats_allowed: int) -> list[Pairing]:
        """The longest order found. Only its first round may have repeats."""
        self._extend(list(range(len(self._turns))), away, repeats_allowed)
        return self._best

    def _extend(self, line: list[int], busy: frozenset[int], allowed: int) -> bool:
        """True once the search is over."""
        made = len(self._path)
        if made > len(self._best):
            self._best = list(self._path)
        self._effort -= 1
        if made == self._goal or self._effort < 0:
            return True
        left_in_round = self._wanted - made
        if left_in_round <= 0:
            left_in_round = self._each_round - (made - self._wanted) % self._each_round
            busy, allowed = frozenset() if left_in_round == self._each_round else busy, 0
        for pairing in self._choices(line, busy, 2 * left_in_round):
            if (cost := self._repeats[pairing]) > allowed:
                break
            self._count(pairing, 1)
            self._path.append(pairing)
            rest = [place for place in line if place not in pairing]
            if self._extend([*rest, *(p for p in line if p in pairing)], busy.union(pairing), allowed - cost):
                return True
            self._count(self._path.pop(), -1)
        return False

    def _choices(self, line: list[int], busy: frozenset[int], seats: int) -> list[Pairing]:
        """Whoever is due first, with each of those who are due one of the round's seats."""
        first, *others = sorted((place for place in line if place not in busy), key=self._turns.__getitem__)
        due = [other for other in others if self._turns[other] <= self._turns[others[seats - 2]]]
        return sorted(
            ((min(first, other), max(first, other)) for other in due), key=self._repeats.__getitem__
        )

    def _count(self, pairing: Pairing, step: int) -> None:
        self._repeats[pairing] += step
        for place in pairing:
            self._turns[place] += step
