"""Joining a desk's copy, which carried on without the server, to the server's tournament.

The copy's own events are made again on top of the server's, each with its author and time. Nothing that
the server was told is overwritten: a result that would do so waits as a report, and any other change as
a proposal. A last event notes how far the copy was read, so that a repeat takes only what is newer.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.errors import Refusal
from core.messages.tournament_events_json import write_event
from core.text import json_text
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.facts import Result, look_up
from core.tournament.log import Entry
from core.tournament.renaming import Renaming
from core.tournament.state import Tournament
from core.tournament.transition import apply, extended, replay
from core.tournament.views import Fixture, Stage


def merge(server: Tournament, copy: Tournament, *, by: str, at: float) -> Tournament:
    """The server's log with more events, or the same object if the copy holds nothing new."""
    if server.id != copy.id:
        raise errors.OtherTournament
    shared = _shared_length(server.events, copy.events)
    merged_before = [
        event.length
        for event in server.events[shared:]
        if isinstance(event, ev.Rejoin) and event.digest == _digest(copy.events[: event.length])
    ]
    start, length = max([shared, *merged_before]), len(copy.log)
    if start == length:
        return server
    if shared == len(server.log):
        return extended(server, copy.events[shared:])
    merging = _Merge(server, copy, shared, start, by, at)
    for entry in copy.log[shared:]:
        merging.take(entry)
    merging.keep_every_result()
    merging.keep_tables()
    return apply(merging.state, ev.Rejoin(length, _digest(copy.events), by=by, at=at))


class _Merge:
    def __init__(
        self, server: Tournament, copy: Tournament, shared: int, start: int, by: str, at: float
    ) -> None:
        self.state, self._server, self._copy = server, server, copy
        self._start, self._by, self._at = start, by, at
        self._names = Renaming(server, copy, shared)
        self._before = replay(copy.id, copy.events[:start])
        """The copy, as the server last knew it."""

    def take(self, entry: Entry) -> None:
        event = self._names.event(entry, self.state)
        if event is not None and self._names.find_twin(entry, event, self._proposal_id(entry)):
            return
        if entry.index < self._start or not entry.own:
            return
        results = {key: new for (name, key), (_, new) in entry.own.items() if name == "results"}
        if results and not isinstance(event, ev.Undo):
            made = all(self._set_result(key, result, entry.event) for key, result in results.items())
        elif event is None or self._is_already_so(entry):
            return
        else:
            made = not self._overwrites(entry) and self._try(event)
        if made:
            self._names.note(entry, self.state.log[-1])
        elif event is not None and self._still_matters(entry, results):
            proposal = ev.Propose(
                self._proposal_id(entry), replace(event, force=False, answers=""), by=self._by, at=self._at
            )
            self.state = apply(self.state, proposal)
            self._names.note(entry, self.state.log[-1])

    def keep_every_result(self) -> None:
        """Each result that stands on the copy is now in the bracket, or waits for the desk."""
        for key in self._copy.progress.lineups:
            if (result := self._copy.facts.results.get(key)) is None:
                continue
            overruled = result == self._before.facts.results.get(key) and not self._has(
                self._server, key, result
            )
            stamp = ev.Change(by=self._by, at=result.at)
            if not (overruled or self._has(self.state, key, result) or self._set_result(key, result, stamp)):
                self._hold(key, result)

    def keep_tables(self) -> None:
        """Teams sit where the copy called them, so that is where their card must work."""
        for table, key in self._copy.playing.items():
            call = self._copy.facts.calls[key]
            match = self._fixture(self.state, key, call.teams)
            moved = match and match.state in (Stage.READY, Stage.PLAYING) and match.table != table
            if match and moved and not match.held and call != self._before.facts.calls.get(key):
                self._try(ev.Move(match.id, table, by=self._by, at=call.at))

    def _try(self, event: ev.Event) -> bool:
        """Makes the change, unless it is refused or undoes a result that the copy never saw."""
        try:
            after = apply(self.state, replace(event, force=True))
        except Refusal:
            return False
        if after is self.state:
            return False
        entry = after.log[-1]
        for label in (*entry.affected, *([entry.match] if entry.match else [])):
            if self._is_news(label.id):
                now = after.match(label.id) if after.has_match(label.id) else None
                was = self._server.match(label.id)
                if now is None or (now.teams, now.winner) != (was.teams, was.winner):
                    return False
                if was.score not in (None, now.score):
                    return False
        self.state = after
        return True

    def _is_news(self, match_id: str) -> bool:
        """Whether the server decided that match, or changed its result, without the copy."""
        if not self._server.has_match(match_id) or (match := self._server.match(match_id)).winner is None:
            return False
        key, before = self._server.key_of(match_id), self._before
        if key not in before.progress.winners:
            return True
        known = before.match(before.facts.labels[key].id)
        teams = tuple(self._names.team(team or "") for team in known.teams)
        return (teams, self._names.team(known.winner or ""), known.score) != (
            match.teams,
            match.winner,
            match.score,
        )

    def _fixture(self, state: Tournament, key: int, teams: ev.Teams) -> Fixture | None:
        """That match, if the same two teams meet in it."""
        if set(state.progress.lineups.get(key, ())) != set(self._names.teams(teams)):
            return None
        return state.match(state.facts.labels[key].id)

    def _score(self, match: Fixture, result: Result) -> ev.Points | None:
        """In that match's order of teams, which is the other one if an earlier result differs."""
        same_order = match.teams == self._names.teams(result.teams)
        return result.score if result.score is None or same_order else result.score[::-1]

    def _has(self, state: Tournament, key: int, result: Result) -> bool:
        match = self._fixture(state, key, result.teams)
        agrees = match and match.winner == self._names.team(result.winner)
        return bool(match and agrees and self._score(match, result) in (None, match.score))

    def _set_result(self, key: int, result: Result | None, stamp: ev.Change) -> bool:
        if result is None:
            known = self.state.facts.labels.get(key)
            return known is not None and self._try(ev.ClearResult(known.id, by=stamp.by, at=stamp.at))
        match = self._fixture(self.state, key, result.teams)
        if match is None or self._has(self.state, key, result):
            return False
        winner, score = self._names.team(result.winner), self._score(match, result)
        return self._try(ev.SetResult(match.id, winner, score, result.forfeit, by=stamp.by, at=stamp.at))

    def _hold(self, key: int, result: Result) -> None:
        match = (self.state.facts.labels.get(key) or self._copy.facts.labels[key]).id
        teams, winner = self._names.teams(result.teams), self._names.team(result.winner)
        name, stamp = f"{_digest(self._copy.events)}-{match}-{key}", ev.Change(by=self._by, at=self._at)
        report = ev.Report(name, match, teams, winner, result.score, None, result.forfeit, **vars(stamp))
        if not self._try(report):
            change = ev.SetResult(match, winner, result.score, result.forfeit, **vars(stamp))
            self.state = apply(self.state, ev.Propose(name, change, **vars(stamp)))

    def _values(self, entry: Entry) -> list[tuple[str, Any, Any, Any]]:
        """For each fact that the event set: its kind, the value before and after, and the server's now."""
        values = []
        for (name, key), (old, new) in entry.own.items():
            now = look_up(self.state.facts, self._names.address(name, key))
            if name == "seeds":
                values.append((name, old, new and self._names.team(new), now))
            elif name == "withdrawn":
                values.append((name, bool(old), bool(new), bool(now)))
            else:
                values.append((name, old, new, now))
        return values

    def _is_already_so(self, entry: Entry) -> bool:
        return all(now == new for _, _, new, now in self._values(entry))

    def _overwrites(self, entry: Entry) -> bool:
        """Whether the server was given another name or setting meanwhile."""
        return any(
            name in ("settings", "pairs") and now not in (old, new)
            for name, old, new, now in self._values(entry)
        )

    def _still_matters(self, entry: Entry, results: dict[int, Result | None]) -> bool:
        """A result is left to `keep_every_result`, and a finished match needs no table."""
        if self._copy.is_undone(entry.index) or any(results.values()):
            return False
        if results:
            return any(
                key in self.state.facts.results and key not in self._copy.facts.results for key in results
            )
        if isinstance(entry.event, ev.Move | ev.Hold | ev.Release) and entry.match:
            with suppress(Refusal):
                key = self._copy.key_of(entry.match.id)
                return key not in self.state.progress.winners and key not in self._copy.progress.winners
        return True

    def _proposal_id(self, entry: Entry) -> str:
        return f"{entry.index}-{_digest([entry.event])}"


def _shared_length(ours: Sequence[ev.Event], theirs: Sequence[ev.Event]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(ours), len(theirs)))


def _digest(events: Sequence[ev.Event]) -> str:
    return hashlib.sha256(json_text.write([write_event(event) for event in events]).encode()).hexdigest()[:24]
