"""Two bot teams play the same deals from both sides. A seed decides everything."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import TypeAlias

from core.bots import choose, next_bot
from core.match.dealing import shuffled
from core.match.rules import Rules
from core.match.seats import PerTeam, per_seat
from core.match.state import Match
from core.table.state import Action, Table, TableView, act, table_view, use_shuffle

Player: TypeAlias = Callable[[TableView, Random], Action]
Round: TypeAlias = tuple[int, ...]
"""Who won each match on one sequence of deals: 0 for the first player, 1 for the second."""

Z_95 = 1.959964


def player(level: str) -> Player:
    return lambda view, random: choose(level, view, random)


def play_match(players: PerTeam[Player], rules: Rules, seed: str) -> Match:
    """The shuffles have a stream of their own, so no choice of a bot changes which deal comes next."""
    shuffles, coins = Random(f"{seed}/shuffles"), Random(f"{seed}/coins")
    choices = per_seat(lambda seat: Random(f"{seed}/seat {seat:d}"))
    all_bots = per_seat(lambda _: "bot")
    table = Table(Match(rules))
    while table.match.winner is None:
        seat = next_bot(table, all_bots, coins)
        if seat is None:
            table, _ = use_shuffle(table, shuffled(rules, shuffles))
        else:
            table, _ = act(table, players[seat.team](table_view(table, seat), choices[seat]))
    return table.match


def round_sizes(matches: int) -> Iterable[int]:
    """Two matches a round; an odd one out is played from one side only.

    >>> list(round_sizes(5))
    [2, 2, 1]
    """
    return (min(2, matches - played) for played in range(0, matches, 2))


def play_round(players: PerTeam[Player], rules: Rules, seed: int, number: int, size: int = 2) -> Round:
    """A round depends on no other, so rounds may be played in any order and in any process."""
    winners = []
    for side in range(size):
        match = play_match((players[side], players[1 - side]), rules, f"{seed}/{number}")
        winners.append(0 if match.winner == side else 1)
    return tuple(winners)


@dataclass(frozen=True, slots=True)
class Standing:
    wins: PerTeam[int]
    interval: tuple[float, float]
    """95% confidence for the first player's win rate."""

    @property
    def matches(self) -> int:
        return sum(self.wins)

    @property
    def win_rate(self) -> float:
        return self.wins[0] / self.matches


def standing(rounds: Iterable[Round]) -> Standing:
    """The two matches of a round share their luck, so the spread is taken between rounds."""
    results = sorted((winners.count(0), len(winners)) for winners in rounds)
    won, matches = sum(wins for wins, _ in results), sum(size for _, size in results)
    # One imagined round swept by each side keeps a short or one-sided run from looking certain.
    padded, total = [*results, (0, 2), (2, 2)], matches + 4
    centre = (won + 2) / total
    spread = sum((wins - centre * size) ** 2 for wins, size in padded) * len(padded) / (len(padded) - 1)
    margin = Z_95 * sqrt(spread) / total
    return Standing((won, matches - won), (max(0.0, centre - margin), min(1.0, centre + margin)))
