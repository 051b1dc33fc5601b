"""Why one play beats another, in players' words. Each reason is a fact that the player could see."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from core.bots.history import History
from core.bots.reading import count_fitting, read
from core.errors import N_
from core.match.events import Play
from core.match.game import place
from core.match.seats import Seat
from core.match.tiles import Hand, Tile, count_pips
from core.match.view import View

GOES_OUT = N_("{tile} goes out.")
BLOCKS = N_("{tile} on the {on} blocks the game, and leaves {player} a count of {count}.")
AVOIDS_BLOCK = N_("{tile} on the {on} keeps the game open; the other play blocks it.")
SHUTS_OUT = N_("{player} had passed on {number}s; {tile} on the {on} leaves them nothing to play.")
SHUTS_OUT_OF_BOTH = N_(
    "{player} had passed on {number}s and {other}s; {tile} on the {on} leaves them nothing to play."
)
PRESSES = N_("{player} had passed on {number}s; {tile} on the {on} leaves that number open.")
RELIEVES_PARTNER = N_("{player}, the partner, had passed on {on}s; {tile} covers that number.")
SHEDS_DOUBLE = N_("{tile} gets rid of a double, which fits only one number.")
OWN_SUIT = N_("{tile} leaves {number}s open, with {count} more of them in hand.")
PARTNERS_SUIT = N_("{player}, the partner, had played to {number}s; {tile} on the {on} leaves them open.")
COVERS_OPPONENT = N_("{player} had played to {on}s; {tile} covers that number.")
SHEDS_PIPS = N_("{tile} gets rid of {count} more pips than {other}.")
KEEPS_ANSWER = N_("{tile} keeps a tile in hand for the ends that it leaves; the other play keeps none.")
KEEPS_NUMBER = N_("{tile} saves {other}, the last tile in hand with the number {number}.")
EARNS_BONUS = N_("{tile} is likelier to earn a bonus, or to keep the other team from one.")
NO_SINGLE_REASON = N_("No single reason stands out, but the master bot prefers {tile} on the {on}.")
NO_SINGLE_REASON_TO_OPEN = N_("No single reason stands out, but the master bot prefers to open with {tile}.")

MANY_PIPS = 6
SOME_PIPS = 2


@dataclass(frozen=True, slots=True)
class Reason:
    template: str
    """To translate, and then to fill in from `values`."""
    values: Mapping[str, Seat | Tile | int]


def explain(view: View, better: Play, worse: Play) -> Reason:
    """The most telling thing that holds for the better play and not for the worse."""
    return next(_Contrast(view, better, worse).reasons())


class _Option:
    """What a play leaves."""

    def __init__(self, view: View, play: Play) -> None:
        reading = read(view)
        self.tile, self.on = play.tile, play.on
        self.rest: Hand = tuple(tile for tile in view.hand if tile != play.tile)
        _, ends = place(play, view.ends)
        self.ends = set(ends)
        self.answers = count_fitting(self.rest, ends)
        others = (reading.right, reading.partner, reading.left)
        self.blocks = not self.answers and not any(count_fitting(guess.possible, ends) for guess in others)


class _Contrast:
    def __init__(self, view: View, better: Play, worse: Play) -> None:
        self._seat, self._history = better.seat, History.of(view.moves)
        self._better, self._worse = _Option(view, better), _Option(view, worse)
        self._gained = sorted(self._better.ends - self._worse.ends)
        self._covers = better.on in self._worse.ends - self._better.ends

    def reasons(self) -> Iterator[Reason]:
        yield from self._endings()
        if self._better.on is not None:
            yield from self._passes()
        if self._better.tile.is_double and not self._worse.tile.is_double:
            yield self._say(SHEDS_DOUBLE)
        yield from self._weight(MANY_PIPS)
        yield from self._suits()
        yield from self._weight(SOME_PIPS)
        yield from self._keeping()
        yield self._say(NO_SINGLE_REASON_TO_OPEN if self._better.on is None else NO_SINGLE_REASON)

    def _say(self, template: str, **values: Seat | Tile | int) -> Reason:
        if self._better.on is not None and "{on}" in template:
            values["on"] = self._better.on
        return Reason(template, {"tile": self._better.tile, **values})

    def _endings(self) -> Iterator[Reason]:
        better, worse = self._better, self._worse
        if not better.rest:
            yield self._say(GOES_OUT)
        if better.blocks and not worse.blocks:
            yield self._say(BLOCKS, player=self._seat, count=count_pips(better.rest))
        if worse.blocks and better.answers:
            yield self._say(AVOIDS_BLOCK)

    def _passes(self) -> Iterator[Reason]:
        lacks, right, partner = self._history.lacks, self._seat.next, self._seat.partner
        if self._better.ends <= lacks[right] and not self._worse.ends <= lacks[right]:
            number, *others = sorted(self._better.ends)
            if others:
                yield self._say(SHUTS_OUT_OF_BOTH, player=right, number=number, other=others[0])
            yield self._say(SHUTS_OUT, player=right, number=number)
        for opponent in (right, partner.next):
            if len(self._better.ends & lacks[opponent]) > len(self._worse.ends & lacks[opponent]):
                yield self._say(PRESSES, player=opponent, number=min(lacks[opponent] & {*self._gained}))
        if self._covers and self._better.on in lacks[partner]:
            yield self._say(RELIEVES_PARTNER, player=partner)

    def _weight(self, least: int) -> Iterator[Reason]:
        if (more := self._better.tile.pips - self._worse.tile.pips) >= least:
            yield self._say(SHEDS_PIPS, count=more, other=self._worse.tile)

    def _suits(self) -> Iterator[Reason]:
        partner = self._seat.partner
        for number in self._gained:
            held = count_fitting(self._better.rest, (number,))
            if held >= 2 and self._better.answers > self._worse.answers:
                yield self._say(OWN_SUIT, number=number, count=held)
        for number in self._gained:
            if self._likes(partner, number):
                yield self._say(PARTNERS_SUIT, player=partner, number=number)
        for opponent in (self._seat.next, partner.next):
            if self._covers and self._likes(opponent, self._better.on):
                yield self._say(COVERS_OPPONENT, player=opponent)

    def _likes(self, seat: Seat, number: int | None) -> bool:
        return number in self._history.opened[seat] and number not in self._history.lacks[seat]

    def _keeping(self) -> Iterator[Reason]:
        better, worse = self._better, self._worse
        if better.answers and not worse.answers:
            yield self._say(KEEPS_ANSWER)
        for number in worse.tile:
            if number not in better.tile and not count_fitting(worse.rest, (number,)):
                yield self._say(KEEPS_NUMBER, other=worse.tile, number=number)
