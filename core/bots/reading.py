"""What an attentive player works out about the other hands, from one seat's view alone."""

from __future__ import annotations

from dataclasses import dataclass
from math import comb

from core.bots.history import History
from core.match.events import Play
from core.match.game import Ends
from core.match.seats import SEATS
from core.match.tiles import Hand, count_pips
from core.match.view import View

# Players shed their heavy tiles first, so what they keep is lighter than the unseen average.
KEPT_WEIGHT = 0.85


@dataclass(frozen=True, slots=True)
class Guess:
    """About one other seat."""

    size: int
    possible: Hand
    """The unseen tiles without a number that this seat passed on."""
    suits: frozenset[int]
    """The numbers that this seat has left open, and so probably likes."""
    pips: float
    """The count to expect."""

    def passes(self, ends: Ends) -> float:
        """The chance that the seat holds nothing for these ends."""
        misses = len(self.possible) - count_fitting(self.possible, ends)
        return comb(misses, self.size) / comb(len(self.possible), self.size)


@dataclass(frozen=True, slots=True)
class Reading:
    unseen: Hand
    """In other hands, or set aside."""
    right: Guess
    """The opponent who plays next."""
    partner: Guess
    left: Guess


def count_fitting(tiles: Hand, numbers: tuple[int, ...]) -> int:
    return sum(high in numbers or low in numbers for high, low in tiles)


def read(view: View) -> Reading:
    me = view.seat
    if me is None:
        raise ValueError("A spectator has no partner or opponents.")
    seen = {*view.hand, *(move.tile for move in view.moves if isinstance(move, Play))}
    unseen = tuple(tile for tile in view.rules.tiles if tile not in seen)
    history = History.of(view.moves)

    def guess(places_on: int) -> Guess:
        seat = SEATS[(me + places_on) % 4]
        possible = tuple(tile for tile in unseen if history.lacks[seat].isdisjoint(tile))
        size = view.counts[seat]
        pips = KEPT_WEIGHT * size * count_pips(possible) / len(possible)
        return Guess(size, possible, frozenset(history.opened[seat]), pips)

    return Reading(unseen, right=guess(1), partner=guess(2), left=guess(3))
