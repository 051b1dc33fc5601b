"""Who wins a game, and for how much."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from core import errors
from core.match.rules import BlockWinner, CountedPips, Rules, TiedBlock
from core.match.seats import Seat, Team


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
    pips: tuple[int, ...] | None = None
    deciders: tuple[Seat, ...] = ()
    """The seat that went out, or the seats whose counts settled a block."""
    capicua: bool = False
    """It doubled the points."""
    blocker: Seat | None = None
    """Who laid the last tile, where that settled a block."""
    won_as_opener: bool = False
    """The counts were level, and the block went to the team that opened."""


def counted_seats(rules: Rules, winner: Team) -> tuple[Seat, ...]:
    if rules.counted_pips is CountedPips.EVERY_HAND:
        return rules.seats
    return tuple([seat for seat in rules.seats if rules.team_of(seat) is not winner])


def settle_out(rules: Rules, pips: tuple[int, ...], seat: Seat, *, capicua: bool) -> Outcome:
    """The first player to empty their hand wins for their team."""
    team = rules.team_of(seat)
    points = _doubled(sum(pips[s] for s in counted_seats(rules, team)), capicua)
    return Outcome(Ending.OUT, team, points, pips, (seat,), capicua)


def settle_block(
    rules: Rules, pips: tuple[int, ...], blocker: Seat | None = None, opened: Team | None = None
) -> Outcome:
    """By the tournament's rules the lowest single hand wins for its team, whatever the partner holds."""
    blocker = blocker if rules.block_winner is BlockWinner.BLOCKER_OR_NEXT else None
    counts = _compared_counts(rules, pips, blocker)
    lowest = tuple(seat for seat, count in counts.items() if count == min(counts.values()))
    team, *level = teams = dict.fromkeys(map(rules.team_of, lowest))
    if level:
        if rules.tied_block is TiedBlock.OPENER_WINS and opened is None:
            raise errors.OpenerUnknown
        if rules.tied_block is not TiedBlock.OPENER_WINS or opened not in teams:
            return Outcome(Ending.TIED, pips=pips, deciders=lowest, blocker=blocker)
        team, lowest = opened, tuple(seat for seat in lowest if rules.team_of(seat) is opened)
    points = sum(pips[seat] for seat in counted_seats(rules, team))
    return Outcome(Ending.BLOCKED, team, points, pips, lowest, blocker=blocker, won_as_opener=bool(level))


def _compared_counts(rules: Rules, pips: tuple[int, ...], blocker: Seat | None) -> dict[Seat, int]:
    if rules.block_winner is BlockWinner.LOWEST_TEAM and rules.is_partnership:
        return {seat: pips[seat] + pips[seat.partner] for seat in rules.seats}
    if rules.block_winner is not BlockWinner.BLOCKER_OR_NEXT:
        return {seat: pips[seat] for seat in rules.seats}
    if blocker is None:
        raise errors.BlockerUnknown
    return {seat: pips[seat] for seat in (blocker, rules.seat_after(blocker))}


def settle_total(team: Team | None, points: int, *, capicua: bool) -> Outcome:
    if team is None:
        return Outcome(Ending.TIED)
    return Outcome(Ending.SCORED, team, _doubled(points, capicua), capicua=capicua)


def _doubled(points: int, capicua: bool) -> int:
    return points * 2 if capicua else points
