"""The score sheet: one row for each thing that a scorekeeper would write down."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from core.match.bonuses import Earned
from core.match.events import Bonus, Deal, Event, Pass, Play
from core.match.rules import Rules
from core.match.scoring import Outcome
from core.match.state import Match, added, states


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    """Where its event stands in the record."""
    event: Event
    totals: tuple[int, ...]
    game_number: int
    """How many games are finished, counting this row."""
    outcome: Outcome | None
    """Set when the row is a finished game."""
    bonus: Earned | None = None
    """Set when the row is a bonus. One that its event didn't name comes before that event's own row."""


def rows(rules: Rules, events: Sequence[Event]) -> list[Row]:
    sheet: list[Row] = []
    before = Match.new(rules)
    for index, (event, match) in enumerate(zip(events, states(rules, events), strict=True)):
        finished = match.finished[-1] if len(match.finished) > len(before.finished) else None
        totals = before.totals
        for bonus in (finished or match).bonuses[len(before.bonuses) :]:
            totals = added(totals, bonus.team, bonus.points)
            sheet.append(Row(index, event, totals, len(before.finished), None, bonus))
        outcome = finished.outcome if finished else None
        if outcome or not isinstance(event, Deal | Play | Pass | Bonus):
            sheet.append(Row(index, event, match.totals, len(match.finished), outcome))
        before = match
    return sheet


def playable_length(rules: Rules, events: Sequence[Event]) -> int:
    """How many events come before the match is won. A correction can strand the rest."""
    for length, match in enumerate(states(rules, events), start=1):
        if match.winner is not None:
            return length
    return len(events)
