"""Who starts a game."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from core.match.rules import LaterOpener, Rules, TiedBlock
from core.match.scoring import Outcome
from core.match.seats import SEATS, PerSeat, Seat, Team
from core.match.tiles import Hand, highest_opening


class StartReason(StrEnum):
    DRAW = "draw"
    NAMED = "named"
    WON = "won"
    TIED = "tied"
    LAY_DOWN = "lay_down"
    HIGHEST_DOUBLE = "highest_double"
    IN_TURN = "in_turn"


@dataclass(frozen=True, slots=True)
class Starter:
    team: Team
    reason: StartReason
    seat: Seat | None = None
    """The one player who opens. None where either partner may, or a real table hasn't said which."""

    def moved_on(self, rules: Rules, reason: StartReason) -> Starter:
        """To the next team; where one player opens, to the next seat."""
        seat = rules.seat_after(SEATS[self.team] if self.seat is None else self.seat)
        return Starter(rules.team_of(seat), reason, None if self.seat is None else seat)


def by_highest_double(hands: PerSeat[Hand]) -> Starter:
    tile = highest_opening(tile for hand in hands for tile in hand)
    seat = next(seat for seat in SEATS if tile in hands[seat])
    return Starter(seat.team, StartReason.HIGHEST_DOUBLE, seat)


def after_game(rules: Rules, opened: Starter | None, outcome: Outcome) -> Starter | None:
    """`opened` names the seat that laid the first tile, where that is known."""
    if outcome.team is not None and rules.later_opener is not LaterOpener.ROTATING:
        seat = _winning_player(outcome) if rules.later_opener is LaterOpener.WINNING_PLAYER else None
        return Starter(outcome.team, StartReason.WON, seat)
    if opened is None:
        return None
    if outcome.team is not None:
        return opened.moved_on(rules, StartReason.IN_TURN)
    seat = None if rules.later_opener is LaterOpener.WINNING_TEAM else opened.seat
    same = Starter(opened.team, StartReason.TIED, seat)
    return same if rules.tied_block is TiedBlock.SAME_TEAM_STARTS else same.moved_on(rules, StartReason.TIED)


def _winning_player(outcome: Outcome) -> Seat | None:
    """None for level partners, of whom either opens."""
    pips = outcome.pips
    if pips is None:
        return None
    least = min(pips[seat] for seat in outcome.deciders)
    first, *others = (seat for seat in outcome.deciders if pips[seat] == least)
    return None if others else first
