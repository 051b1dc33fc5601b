"""The score sheet: one row for each thing that a scorekeeper would write down."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from core.events import Deal, Event, Pass, Play
from core.match import states
from core.rules import Rules
from core.scoring import Outcome
from core.seats import PerTeam


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    """Where its event stands in the record."""
    event: Event
    totals: PerTeam[int]
    game_number: int
    """How many games are finished, counting this row."""
    outcome: Outcome | None
    """Set when the row is a finished game."""


def rows(rules: Rules, events: Sequence[Event]) -> list[Row]:
    sheet: list[Row] = []
    games = 0
    for index, (event, match) in enumerate(zip(events, states(rules, events), strict=True)):
        outcome = match.finished[-1].outcome if len(match.finished) > games else None
        games = len(match.finished)
        if outcome is not None or not isinstance(event, Deal | Play | Pass):
            sheet.append(Row(index, event, match.totals, games, outcome))
    return sheet


def playable_length(rules: Rules, events: Sequence[Event]) -> int:
    """How many events come before the match is won. A correction can strand the rest."""
    for length, match in enumerate(states(rules, events), start=1):
        if match.winner is not None:
            return length
    return len(events)
