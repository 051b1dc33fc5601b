"""Plays a game to its end quickly. Each seat goes by its own hand and the passes, and never peeks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple, TypeAlias

from core.bots.history import History
from core.match.bonuses import for_win
from core.match.events import Pass, Play
from core.match.rules import BlockWinner, CountedPips, TiedBlock
from core.match.seats import Team
from core.match.view import View
from core.review.masks import BIT, SUIT, TILE, pips_of

Step: TypeAlias = tuple[int, int, int]
"""A tile's bit, the end that it shows, and the end that it leaves alone."""

# What the quick player cares for, in pips.
DOUBLE = 7
HELD = 3
"""For each tile that it keeps for an end."""
PASSED = (0, 7, -4, 2)
"""For an end that a seat has passed on: by places round the table, so right, partner and left."""
WHIM = 12
"""The most that chance adds to a play, when the players are given some."""

_PIPS = {bit: tile.pips for bit, tile in TILE.items()}
_WORTH = {bit: tile.pips + DOUBLE * tile.is_double for bit, tile in TILE.items()}
# By the seats that lack a number, as four bits: what that end is worth to each seat.
_LEAN = [
    [sum(PASSED[(other - seat) % 4] for other in range(4) if lacking >> other & 1) for lacking in range(16)]
    for seat in range(4)
]


class Points(NamedTuple):
    """Positive for team 0, and negative for team 1."""

    pips: int
    """What the game's winners score, and 0 for a tie."""
    bonuses: int


class Playout:
    """From one position, of which it uses only what is public. `games_won` counts both teams' so far."""

    def __init__(self, view: View, seat: int, games_won: int = 0) -> None:
        self._turns = len(view.moves)
        self._passes = len(list(takewhile(lambda move: isinstance(move, Pass), reversed(view.moves))))
        self._prize = sum(earned.points for earned in for_win(view.rules, Team.A, games_won))
        self._rules, self._ends, self._seat = view.rules, view.ends, int(seat)
        self._opened = view.moves[0].seat.team if view.moves else seat % 2
        lacks = History.of(view.moves).lacks
        self._lacking = [sum(1 << s for s in range(4) if number in lacks[s]) for number in range(10)]

    def step(self, play: Play) -> Step:
        if self._ends is None or play.on is None:
            return BIT[play.tile], play.tile.high, play.tile.low
        return BIT[play.tile], play.tile.other(play.on), sum(self._ends) - play.on

    def margin(self, dealt: Sequence[int], first: Step | None = None) -> int:
        return sum(self.points(dealt, first))

    def points(
        self,
        dealt: Sequence[int],
        first: Step | None = None,
        whims: Random | None = None,
        trail: list[tuple[int, Step | None]] | None = None,
    ) -> Points:
        """All that is scored from here to the end of the game.

        `first` fixes the next play. `trail` collects each turn's seat and step, with None for a pass.
        """
        bonuses, turns, passes, earned = self._rules.bonuses, self._turns, self._passes, 0
        hands, lacking, seat = list(dealt), self._lacking.copy(), self._seat
        held = hands[0] | hands[1] | hands[2] | hands[3]
        one, other = self._ends or (0, 0)
        step = first or (None if self._ends else _opening(hands[seat], whims))
        while True:
            hand = hands[seat]
            if step is None and hand & (SUIT[one] | SUIT[other]):
                step = _pick(hand, one, other, _LEAN[seat], lacking, whims)
            if trail is not None:
                trail.append((seat, step))
            if step is None:
                lacking[one] |= 1 << seat
                lacking[other] |= 1 << seat
                passes += 1
            else:
                bit, sign = step[0], -1 if seat % 2 else 1
                hands[seat] = hand ^ bit
                if passes:
                    earned += sign * ((turns == 2) * bonuses.opening_pass + (passes == 3) * bonuses.all_pass)
                    passes = 0
                if hand == bit:
                    capicua = one != other and bool(bit & SUIT[one] and bit & SUIT[other])
                    earned += sign * (capicua * bonuses.capicua + (not _PIPS[bit]) * bonuses.double_blank)
                    return self._won(hands, seat % 2, earned, doubled=capicua and self._rules.capicua)
                held ^= bit
                _, one, other = step
                if not held & (SUIT[one] | SUIT[other]):
                    winner = self._block_winner(hands, seat)
                    return Points(0, earned) if winner is None else self._won(hands, winner, earned)
            seat, step, turns = (seat + 1) % 4, None, turns + 1

    def _block_winner(self, hands: list[int], blocker: int) -> int | None:
        south, east, north, west = pips = [pips_of(hand) for hand in hands]
        if self._rules.block_winner is BlockWinner.LOWEST_TEAM:
            lead = east + west - south - north
        elif self._rules.block_winner is BlockWinner.BLOCKER_OR_NEXT:
            lead = (pips[(blocker + 1) % 4] - pips[blocker]) * (-1 if blocker % 2 else 1)
        else:
            lead = min(east, west) - min(south, north)
        if lead:
            return int(lead < 0)
        return self._opened if self._rules.tied_block is TiedBlock.OPENER_WINS else None

    def _won(self, hands: list[int], winner: int, earned: int, *, doubled: bool = False) -> Points:
        counted = hands[1 - winner] | hands[3 - winner]
        if self._rules.counted_pips is CountedPips.EVERY_HAND:
            counted |= hands[winner] | hands[winner + 2]
        sign = -1 if winner else 1
        return Points(sign * pips_of(counted) * (1 + doubled), earned + sign * self._prize)


def _pick(hand: int, one: int, other: int, lean: list[int], lacking: list[int], whims: Random | None) -> Step:
    best, most = (0, 0, 0), -1000.0
    for on, kept in ((one, other), (other, one)) if one != other else ((one, one),):
        fitting = hand & SUIT[on]
        while fitting:
            bit = fitting & -fitting
            fitting ^= bit
            rest, fresh = hand ^ bit, _PIPS[bit] - on
            answers = (rest & SUIT[fresh]).bit_count() + (rest & SUIT[kept]).bit_count()
            worth: float = _WORTH[bit] + HELD * answers + lean[lacking[fresh]] + lean[lacking[kept]]
            if whims:
                worth += WHIM * whims.random()
            if worth > most:
                best, most = (bit, fresh, kept), worth
    return best


def _opening(hand: int, whims: Random | None) -> Step:
    def worth(bit: int) -> float:
        answers = sum(((hand ^ bit) & SUIT[half]).bit_count() for half in TILE[bit])
        return _WORTH[bit] + HELD * answers + (WHIM * whims.random() if whims else 0)

    bit = max((bit for bit in TILE if bit & hand), key=worth)
    return bit, TILE[bit].high, TILE[bit].low
