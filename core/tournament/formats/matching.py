"""The exact best way to put a field in pairs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import combinations
from typing import Any, TypeAlias

from core.tournament.facts import Facts

Two: TypeAlias = tuple[int, int]
_OUTWEIGHS = 10**8


class Field:
    """The teams to be paired, each known by its index in `order`, best first."""

    def __init__(self, order: list[str], wins: list[int], facts: Facts) -> None:
        self.order, self.wins = order, wins
        index = {team: at for at, team in enumerate(order)}
        self.byes = Counter(index.get(team) for paired in facts.rounds.values() for team in paired.byes)
        self.opposed, self.partnered = ([[0] * len(order) for _ in order] for _ in range(2))
        for table in (table for paired in facts.rounds.values() for table in paired.tables):
            present = [(seat, index[team]) for seat, team in enumerate(table) if team in index]
            for (seat, one), (other_seat, other) in combinations(present, 2):
                times = self.opposed if (seat + other_seat) % 2 else self.partnered
                times[one][other] = times[other][one] = times[one][other] + 1

    def best_pairs(self, repeats: list[list[int]], left_over: int) -> list[Two]:
        """The fewest repeats, then byes for the lowest without one, then level wins, then neighbours."""
        count, wins = len(self.order), self.wins

        def cost(one: int, other: int) -> int:
            if other >= count:
                return in_order(0, self.byes[one], count - one, 0, 0)
            return in_order(repeats[one][other], 0, 0, (wins[one] - wins[other]) ** 2, (one - other) ** 2)

        return [pair for pair in _cheapest(count, left_over, cost) if pair[1] < count]


def in_order(*costs: int) -> int:
    """One number, in which each cost outweighs any round's sum of those after it."""
    return reduce(lambda total, cost: total * _OUTWEIGHS + cost, costs)


class _Graph(dict[int, dict[int, dict[str, int]]]):
    """All that the matching asks of a graph. It runs faster on plain dicts, and a browser needs no more."""

    def neighbors(self, node: int) -> Iterator[int]:
        return iter(self[node])

    def nodes(self) -> Iterator[int]:
        return iter(self)

    def edges(self, data: bool) -> list[tuple[int, int, dict[str, int]]]:
        return [(one, other, edge) for one in self for other, edge in self[one].items() if one < other]

    def is_directed(self) -> bool:
        return False

    is_multigraph = is_directed


def _cheapest(count: int, left_over: int, cost: Callable[[int, int], int]) -> list[Two]:
    """Whoever is paired with a node from `count` on is left over."""
    from networkx import max_weight_matching

    graph: Any = _Graph({node: {} for node in range(count + left_over)})
    for one in range(count):
        for other in range(one + 1, len(graph)):
            graph[one][other] = graph[other][one] = {"weight": -cost(one, other)}
    return sorted((min(pair), max(pair)) for pair in max_weight_matching(graph, maxcardinality=True))
