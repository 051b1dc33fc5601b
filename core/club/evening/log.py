"""An evening as it is stored: its events, kept in step with its matches' records, and undone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Annotated

from core.club.evening import errors
from core.club.evening.events import CallOff, Entrant, Event, Lineup, Result, StartMatch
from core.club.evening.lineups import in_turn, next_lineups
from core.club.evening.state import Evening, TableMatch, apply
from core.codec.marks import REQUIRED, json_object
from core.match.events import Adjust, EarlyEnd, End
from core.match.lineup import lineup
from core.match.record import Pair, Record
from core.match.rules import Rules
from core.match.seats import TEAMS, PerTeam, both, per_team


def _legal(log: Log) -> Log:
    _ = log.evening
    return log


@json_object(format="bones-evening", check=_legal)
@dataclass(frozen=True)
class Log:
    started: str = ""
    """ISO 8601."""
    events: Annotated[tuple[Event, ...], REQUIRED] = ()

    @cached_property
    def evening(self) -> Evening:
        return reduce(apply, self.events, Evening())

    @cached_property
    def next_lineups(self) -> dict[int, Lineup]:
        return next_lineups(self.evening)

    @cached_property
    def waiting(self) -> list[Entrant]:
        """Those who neither play nor are next at a table, in the order in which they will be."""
        called = {name for lineup in self.next_lineups.values() for team in lineup for name in team}
        return [who for who in in_turn(self.evening) if called.isdisjoint(who)]

    def new_record(self, match_id: str) -> Record:
        """As it was when its four were called."""
        start = next(one for one in self.events if isinstance(one, StartMatch) and one.match == match_id)
        teams = Pair(start.teams[0]), Pair(start.teams[1])
        return Record(start.rules or Rules(), teams, id=match_id, started=start.started or self.started)

    def extended(self, *events: Event) -> Log:
        if not events:
            return self
        longer = replace(self, events=self.events + events)
        longer.__dict__["evening"] = reduce(apply, events, self.evening)
        return longer

    def following(self, records: Mapping[str, Record | None]) -> Log:
        """With what these records say now. None is one that has been deleted."""
        news = (_news(match, records[match.id]) for match in self.evening.matches if match.id in records)
        return self.extended(*filter(None, news))

    @property
    def last_step(self) -> Event | None:
        """What Undo takes back. A result is taken back in its record, which the evening then follows."""
        index = self._last_step_index
        return None if index is None else self.events[index]

    def undone(self) -> Log:
        """Without the last step, and without what came of it if it started a match."""
        if (index := self._last_step_index) is None:
            return self
        step, later = self.events[index], self.events[index + 1 :]
        gone = step.match if isinstance(step, StartMatch) else None
        kept = (event for event in later if not isinstance(event, Result | CallOff) or event.match != gone)
        return replace(self, events=(*self.events[:index], *kept))

    @property
    def _last_step_index(self) -> int | None:
        """The first event sets the evening up, and stays."""
        return next((at for at in range(len(self.events) - 1, 0, -1) if self._is_step(self.events[at])), None)

    def _is_step(self, event: Event) -> bool:
        if isinstance(event, Result):
            match = self.evening.match(event.match)
            return bool(match and match.winners and not (match.followed or match.called_off))
        return not (isinstance(event, CallOff) and event.deleted)


def _news(match: TableMatch, record: Record | None) -> Event | None:
    if record is None:
        return CallOff(match.id, deleted=True)
    if record.rules.players != Rules().players:
        return None
    winner = record.match.winner
    totals = (0, 0) if winner is None else both(record.match.totals)
    teams = per_team(lambda team: both(lineup(record)[team].players))
    if len({*teams[0], *teams[1]} - {""}) < 4:
        teams = match.teams
    is_known = (teams, winner, totals) == (match.teams, match.winner, match.totals)
    return None if is_known else Result(match.id, teams, winner, totals)


def with_final_score(record: Record, totals: PerTeam[int]) -> Record:
    """Ends the match as a score carried in from paper does. Short of the target, it ended early."""
    loser, winner = sorted(TEAMS, key=totals.__getitem__)
    if totals[loser] == totals[winner] or totals[loser] >= record.rules.target:
        raise errors.NoSingleWinner(target=record.rules.target)
    for team in (loser, winner):
        if points := totals[team] - record.match.totals[team]:
            record = record.extended(Adjust(team, points))
    return record.extended(End(winner, EarlyEnd.TIME_CAP)) if record.match.winner is None else record


def reopened(record: Record) -> Record:
    """Without the entry that ended it. A final score goes whole."""
    *events, last = record.events
    while isinstance(last, Adjust | End) and events and isinstance(events[-1], Adjust):
        events.pop()
    return replace(record, events=tuple(events))
