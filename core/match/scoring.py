"""Who wins a game, and for how much."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from core import errors
from core.match.rules import BlockWinner, CountedPips, Rules, TiedBlock
from core.match.seats import SEATS, PerSeat, Seat, Team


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
    """It doubled the points."""
    blocker: Seat | None = None
    """Who laid the last tile, where that settled a block."""
    won_as_opener: bool = False
    """The counts were level, and the block went to the team that opened."""


def counted_seats(rules: Rules, winner: Team) -> tuple[Seat, ...]:
    return SEATS if rules.counted_pips is CountedPips.EVERY_HAND else winner.other.seats


def settle_out(rules: Rules, pips: PerSeat[int], seat: Seat, *, capicua: bool) -> Outcome:
    """The first player to empty their hand wins for their team."""
    points = _doubled(sum(pips[s] for s in counted_seats(rules, seat.team)), capicua)
    return Outcome(Ending.OUT, seat.team, points, pips, (seat,), capicua)


def settle_block(
    rules: Rules, pips: PerSeat[int], blocker: Seat | None = None, opened: Team | None = None
) -> Outcome:
    """By the tournament's rules the lowest single hand wins for its team, whatever the partner holds."""
    blocker = blocker if rules.block_winner is BlockWinner.BLOCKER_OR_NEXT else None
    counts = _compared_counts(rules, pips, blocker)
    lowest = tuple(seat for seat, count in counts.items() if count == min(counts.values()))
    team, level = lowest[0].team, len({seat.team for seat in lowest}) > 1
    if level:
        if rules.tied_block is not TiedBlock.OPENER_WINS:
            return Outcome(Ending.TIED, pips=pips, deciders=lowest, blocker=blocker)
        if opened is None:
            raise errors.OpenerUnknown
        team, lowest = opened, tuple(seat for seat in lowest if seat.team is opened)
    points = sum(pips[seat] for seat in counted_seats(rules, team))
    return Outcome(Ending.BLOCKED, team, points, pips, lowest, blocker=blocker, won_as_opener=level)


def _compared_counts(rules: Rules, pips: PerSeat[int], blocker: Seat | None) -> dict[Seat, int]:
    if rules.block_winner is BlockWinner.LOWEST_PLAYER:
        return {seat: pips[seat] for seat in SEATS}
    if rules.block_winner is BlockWinner.LOWEST_TEAM:
        return {seat: pips[seat] + pips[seat.partner] for seat in SEATS}
    if blocker is None:
        raise errors.BlockerUnknown
    return {seat: pips[seat] for seat in (blocker, blocker.next)}


def settle_total(team: Team | None, points: int, *, capicua: bool) -> Outcome:
    if team is None:
        return Outcome(Ending.TIED)
    return Outcome(Ending.SCORED, team, _doubled(points, capicua), capicua=capicua)


def _doubled(points: int, capicua: bool) -> int:
    return points * 2 if capicua else points
