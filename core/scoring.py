"""Who wins a game, and for how much."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from core.rules import BlockWinner, CountedPips, Rules
from core.seats import SEATS, TEAMS, PerSeat, Seat, Team


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"
    TIED = "tied"
    SCORED = "scored"
    """Won at a real table, where only the total was written down."""


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    team: Team | None = None
    points: int = 0
    pips: PerSeat[int] | None = None
    deciders: tuple[Seat, ...] = ()
    """The seat that went out, or the seats whose counts settled a block."""
    capicua: bool = False


def counted_seats(rules: Rules, winner: Team) -> tuple[Seat, ...]:
    return SEATS if rules.counted_pips is CountedPips.EVERY_HAND else winner.other.seats


def settle_out(rules: Rules, pips: PerSeat[int], seat: Seat, *, capicua: bool) -> Outcome:
    """The first player to empty their hand wins for their team."""
    points = _with_bonus(sum(pips[s] for s in counted_seats(rules, seat.team)), capicua)
    return Outcome(Ending.OUT, seat.team, points, pips, (seat,), capicua)


def settle_block(rules: Rules, pips: PerSeat[int]) -> Outcome:
    """The lowest single hand wins for its team, whatever the partner holds."""
    if rules.block_winner is BlockWinner.LOWEST_PLAYER:
        lowest = tuple(seat for seat in SEATS if pips[seat] == min(pips))
    else:
        sums = [sum(pips[seat] for seat in team.seats) for team in TEAMS]
        lowest = tuple(seat for seat in SEATS if sums[seat.team] == min(sums))
    team = lowest[0].team
    if any(seat.team is not team for seat in lowest):
        return Outcome(Ending.TIED, pips=pips, deciders=lowest)
    return Outcome(Ending.BLOCKED, team, sum(pips[s] for s in counted_seats(rules, team)), pips, lowest)


def settle_total(team: Team | None, points: int, *, capicua: bool) -> Outcome:
    if team is None:
        return Outcome(Ending.TIED)
    return Outcome(Ending.SCORED, team, _with_bonus(points, capicua), capicua=capicua)


def _with_bonus(points: int, capicua: bool) -> int:
    return points * 2 if capicua else points
