"""The score sheet: one row for each thing that a scorekeeper would write down."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from core import errors
from core.events import Deal, Event, Pass, Play
from core.match import Match, replay, states
from core.rules import Rules
from core.scoring import Outcome


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    """Where its event stands in the record."""
    event: Event
    after: Match
    outcome: Outcome | None
    """Set when the row is a finished game."""

    @property
    def game_number(self) -> int:
        return len(self.after.finished)


def rows(rules: Rules, events: Sequence[Event]) -> list[Row]:
    sheet: list[Row] = []
    games = 0
    for index, (event, match) in enumerate(zip(events, states(rules, events), strict=True)):
        outcome = match.finished[-1].outcome if len(match.finished) > games else None
        games = len(match.finished)
        if outcome is not None or not isinstance(event, Deal | Play | Pass):
            sheet.append(Row(index, event, match, outcome))
    return sheet


def playable_length(rules: Rules, events: Sequence[Event]) -> int:
    """How many events come before the match is won. A correction can strand the rest."""
    try:
        replay(rules, events)
    except errors.MatchOver as over:
        assert over.event is not None  # noqa: S101 - replay names the event
        return over.event
    return len(events)
