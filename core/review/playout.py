"""Plays a game to its end quickly. Each seat goes by its own hand and the passes, and never peeks."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from core.bots.history import History
from core.match.events import Play
from core.match.rules import BlockWinner, CountedPips, TiedBlock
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


class Playout:
    """From one position, of which it uses only what is public."""

    def __init__(self, view: View, seat: int) -> None:
        self._rules, self._ends, self._seat = view.rules, view.ends, int(seat)
        self._opened = view.moves[0].seat.team if view.moves else seat % 2
        lacks = History.of(view.moves).lacks
        self._lacking = [sum(1 << s for s in range(4) if number in lacks[s]) for number in range(10)]

    def step(self, play: Play) -> Step:
        if self._ends is None or play.on is None:
            return BIT[play.tile], play.tile.high, play.tile.low
        return BIT[play.tile], play.tile.other(play.on), sum(self._ends) - play.on

    def margin(
        self,
        dealt: Sequence[int],
        first: Step | None = None,
        whims: Random | None = None,
        trail: list[tuple[int, Step | None]] | None = None,
    ) -> int:
        """The game's points: positive for team 0, negative for team 1, and 0 for a tie.

        Of the bonuses, only those for going out are counted.
        `first` fixes the next play. `trail` collects each turn's seat and step, with None for a pass.
        """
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
            else:
                bit = step[0]
                hands[seat] = hand ^ bit
                if hand == bit:
                    both_ends = one != other and bool(bit & SUIT[one] and bit & SUIT[other])
                    return self._out(hands, seat % 2, capicua=both_ends, blank=not _PIPS[bit])
                held ^= bit
                _, one, other = step
                if not held & (SUIT[one] | SUIT[other]):
                    return self._block(hands, seat)
            seat, step = (seat + 1) % 4, None

    def _out(self, hands: list[int], winner: int, *, capicua: bool, blank: bool) -> int:
        rules = self._rules
        bonus = capicua * rules.bonuses.capicua + blank * rules.bonuses.double_blank
        points = self._points(hands, winner) * (2 if capicua and rules.capicua else 1)
        return points + (-bonus if winner else bonus)

    def _block(self, hands: list[int], blocker: int) -> int:
        south, east, north, west = pips = [pips_of(hand) for hand in hands]
        if self._rules.block_winner is BlockWinner.LOWEST_TEAM:
            lead = east + west - south - north
        elif self._rules.block_winner is BlockWinner.BLOCKER_OR_NEXT:
            lead = (pips[(blocker + 1) % 4] - pips[blocker]) * (-1 if blocker % 2 else 1)
        else:
            lead = min(east, west) - min(south, north)
        if lead:
            return self._points(hands, int(lead < 0))
        return self._points(hands, self._opened) if self._rules.tied_block is TiedBlock.OPENER_WINS else 0

    def _points(self, hands: list[int], winner: int) -> int:
        counted = hands[1 - winner] | hands[3 - winner]
        if self._rules.counted_pips is CountedPips.EVERY_HAND:
            counted |= hands[winner] | hands[winner + 2]
        return -pips_of(counted) if winner else pips_of(counted)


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
