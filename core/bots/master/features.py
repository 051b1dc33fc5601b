"""What the network is told about a play. scripts/master/features.hpp computes the same for training.

The constants only bring each figure to about -1 to 1. Changing any of them means training again.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import tanh

from core.bots import club
from core.bots.history import History
from core.bots.reading import count_fitting, read
from core.match.events import Play
from core.match.game import count_doubles, place
from core.match.tiles import Hand, Tile, count_pips
from core.match.view import View

HABIT_SCALES = club.Habits(9, 9, 1, 40, 1, 8, 1, 1, 1, 1, 1, 0.5, 0.25)


class Sight:
    """What the seat on turn knows, worked out once for all of its plays."""

    def __init__(self, view: View) -> None:
        self._view, self._reading, self._history = view, read(view), History.of(view.moves)
        seat, reading = view.legal[0].seat, self._reading
        self._others = {
            seat.next: reading.right,
            seat.partner: reading.partner,
            seat.partner.next: reading.left,
        }
        self._unseen = [count_fitting(reading.unseen, (number,)) for number in range(view.rules.highest + 1)]

    def describe(self, play: Play) -> tuple[float, list[float]]:
        """`club`'s score for the play, and its features."""
        view, tile = self._view, play.tile
        habits = club.habits(view, self._reading, play)
        rest = tuple(held for held in view.hand if held != tile)
        _, ends = place(play, view.ends)
        fresh = tile.high if play.on is None else tile.other(play.on)
        kept = sum(ends) - fresh
        return club.score(view, habits), [
            *(amount / scale for amount, scale in zip(habits, HABIT_SCALES, strict=True)),
            *self._hand(rest, fresh, kept),
            play.on is None,
            *(self._closeness(view.totals[team]) for team in (play.seat.team, play.seat.team.other)),
            *self._seats(rest),
            *self._number(rest, fresh),
            *self._number(rest, kept),
            *self._number(rest, fresh if play.on is None else play.on),
        ]

    def _closeness(self, total: int) -> float:
        return 1 - min(max(self._view.rules.target - total, 0), 100) / 100

    def _hand(self, rest: Hand, fresh: int, kept: int) -> Iterator[float]:
        reading, count = self._reading, count_pips(rest)
        numbers = [half for tile in rest for half in set(tile)]
        yield len(rest) / 4 - 1
        yield count / 30 - 1
        yield _heaviest(rest) / 9 - 1
        yield count_doubles(rest) / 2
        yield len(set(numbers)) / 4 - 1
        yield sum(numbers.count(number) == 1 for number in numbers) / 3
        # The pips on tiles that the others can hardly open a way for.
        yield count_pips(tile for tile in rest if all(self._unseen[half] <= 1 for half in tile)) / 9
        yield count_fitting(rest, (fresh, kept)) / 2
        yield tanh((min(reading.right.pips, reading.left.pips) - min(count, reading.partner.pips)) / 10)
        yield fresh == kept

    def _seats(self, rest: Hand) -> Iterator[float]:
        for seat, guess in self._others.items():
            shed = self._history.shed[seat]
            yield (guess.size - len(rest)) / 2
            yield (guess.pips - count_pips(rest)) / 20
            yield (sum(shed) - self._view.rules.highest * len(shed)) / 15
            yield (shed[-1] if shed else 0) / 9 - 1

    def _number(self, rest: Hand, number: int) -> Iterator[float]:
        history, double = self._history, Tile(number, number)
        suit = tuple(tile for tile in rest if number in tile)
        yield number / 4.5 - 1
        yield len(suit) / 2
        yield bool(suit)
        yield double in suit
        yield _heaviest(suit) / 9
        yield self._unseen[number] / 3 - 1
        yield double in self._reading.unseen
        for seat, guess in self._others.items():
            yield number in history.lacks[seat]
            yield guess.passes((number, number))
            yield history.opened[seat].count(number)
            yield history.covered[seat].count(number)
            yield history.spared[seat].count(number)


def _heaviest(tiles: Hand) -> int:
    return max((tile.pips for tile in tiles), default=0)
