"""Which matches there are, and where each gets its teams, before anyone has played."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

Lineup: TypeAlias = tuple[str | None, str | None]
"""A match's teams. None is one that is still to be decided."""


class Seating(NamedTuple):
    """Who plays a match. A call, a result or a report counts only for them."""

    teams: tuple[str, str]
    partners: tuple[str, str] | None = None
    """In an individual event. `partners[0]` plays with `teams[0]`."""

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.teams, *(self.partners or ()))

    def turned(self) -> Seating:
        return Seating(self.teams[::-1], self.partners and self.partners[::-1])

    def is_same(self, other: Seating | None) -> bool:
        """Whichever side is named first."""
        return other == self or other == self.turned()


class Side(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    ROUNDS = "rounds"
    """Swiss, round robin or individual."""
    KNOCKOUT = "knockout"
    """Single elimination or a cut, before its final."""


class Takes(StrEnum):
    SEED = "seed"
    WINNER = "winner"
    LOSER = "loser"


class Source(NamedTuple):
    takes: Takes
    of: int
    """A seed, or the key of a node."""


@dataclass(frozen=True, slots=True)
class Node:
    key: int
    """Above those of the nodes that feed it. A late team changes no other node's key."""
    side: Side
    round: int
    position: int
    sources: tuple[Source, Source]


@dataclass(frozen=True, slots=True)
class Schedule:
    nodes: dict[int, Node]
    """Real matches only, each after those that feed it."""
    chain: dict[int, int]
    """The longest run of matches from each node to the end. The longest gets a table first."""
    rounds: dict[int, int]
    """Each node's round on its side, not counting rounds that are all byes. A cut's follow the others."""
    onward: dict[int, list[int]]
    """The nodes that wait for each."""
    if_needed: int | None
    """The node that is played only about half the time: a second final."""

    def extend(self, more: Schedule) -> None:
        """Only while it is being made."""
        for name in ("nodes", "chain", "rounds", "onward"):
            getattr(self, name).update(getattr(more, name))
