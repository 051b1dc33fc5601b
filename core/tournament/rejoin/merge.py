"""Joining a desk's copy, which carried on without the server, to the server's tournament.

The copy's own events are made again on top of the server's, each with its author and time. Nothing that
the server was told is overwritten: a result that would do so waits as a report, and any other change as
a proposal. A last event notes how far the copy was read, so that a repeat takes only what is newer.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any

from core import codec
from core.errors import Refusal
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.desk.reports import held_for
from core.tournament.desk.results import seating_of
from core.tournament.desk.transition import apply, extended, replay
from core.tournament.facts import Result, look_up
from core.tournament.log import Entry
from core.tournament.rejoin.renaming import Renaming
from core.tournament.schedule import Seating, Side
from core.tournament.state import Tournament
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
    # What the device's clock did is nothing to the server's.
    if shared == len(server.log) and not any(isinstance(e, ev.ClockSet) for e in copy.events[shared:]):
        return extended(server, copy.events[shared:])
    merging = _Merge(server, copy, shared, start, by, at)
    for entry in copy.log[shared:]:
        merging.take(entry)
    merging.keep_every_clearing()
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
        self._cleared_on_server = {
            (key, frozenset(result.seating.everyone))
            for key, result in _cleared(server.log[shared:])
            if key not in server.facts.results
        }

    def take(self, entry: Entry) -> None:
        event = self._names.event(entry, self.state)
        known = event is not None and self._names.find_twin(entry, event, self._proposal_id(entry))
        same_teams = self._names.find_same_teams(entry)
        if known or entry.index < self._start or not entry.own:
            return
        if event is not None and same_teams:
            event = self._without_known_teams(entry, event, same_teams)
        if isinstance(event, ev.LateTeam) and event.team in self.state.facts.seeds.values():
            return
        results = {key: new for (name, key), (_, new) in entry.own.items() if name == "results"}
        if results and not isinstance(event, ev.Undo):
            stamp = ev.Change(by=entry.event.by, at=self._on_server(entry.steady_at))
            made = all(self._set_result(key, result, stamp) for key, result in results.items())
        elif event is None or self._is_already_so(entry) or self._is_stale_preview(event):
            return
        else:
            made = not self._overwrites(entry) and not self._has_other_past(event) and self._try(event)
        if made:
            self._names.note(entry, self.state.log[-1])
        elif event is not None and not results and self._still_matters(entry):
            self._propose(self._proposal_id(entry), replace(event, force=False, answers=""))
            self._names.note(entry, self.state.log[-1])

    def keep_every_clearing(self) -> None:
        """Each result that the copy has cleared is now gone from the bracket, or the desk is asked."""
        copy = self._copy
        for key in sorted({key for key, _ in _cleared(copy.log[self._start :])} - copy.facts.results.keys()):
            match = (seating := copy.progress.seating(key)) and self._fixture(self.state, key, seating)
            if match and key in self.state.facts.results:
                clearing = ev.ClearResult(match.id, by=self._by, at=self._at)
                if not self._try(clearing):
                    self._propose(f"{_digest(copy.events)}-{match.id}-{key}", clearing)

    def keep_every_result(self) -> None:
        """Each result that stands on the copy is now in the bracket, or waits for the desk."""
        for key in self._copy.progress.lineups:
            if (result := self._copy.facts.results.get(key)) is None:
                continue
            overruled = result == self._before.facts.results.get(key) and not self._has(
                self._server, key, result
            )
            stamp = ev.Change(by=self._by, at=self._on_server(result.at))
            if not (overruled or self._has(self.state, key, result) or self._set_result(key, result, stamp)):
                self._hold(key, result)

    def keep_tables(self) -> None:
        """Teams sit where the copy called them, so that is where their card must work."""
        for table, key in self._copy.playing.items():
            call = self._copy.facts.calls[key]
            match = self._fixture(self.state, key, call.seating)
            moved = match and match.state in (Stage.READY, Stage.PLAYING) and match.table != table
            if match and moved and not match.held and call != self._before.facts.calls.get(key):
                self._try(ev.Move(match.id, table, by=self._by, at=self._on_server(call.at)))

    def _on_server(self, steady: float) -> float:
        return max(0, steady + self._server.clock_shift)

    def _propose(self, name: str, change: ev.Event) -> None:
        self.state = apply(self.state, ev.Propose(name, change, by=self._by, at=self._at))

    def _without_known_teams(self, entry: Entry, event: ev.Event, known: list[str]) -> ev.Event | None:
        """What is left of a change that adds teams, of which the server has been given these too."""
        stamp, teams = vars(ev.Change(by=event.by, at=event.at)), tuple(map(self._names.team, known))
        if isinstance(event, ev.LateTeam):
            return replace(event, team=teams[0])
        assert isinstance(event, ev.AddTeams)
        for team, theirs in zip(known, teams, strict=True):
            if ("present", team) in entry.own and theirs not in self.state.facts.present:
                self._try(ev.CheckIn((theirs,), **stamp))
            if ("paid", team) in entry.own and theirs not in self.state.facts.paid:
                self._try(ev.SetPaid((theirs,), **stamp))
        is_new = [team not in known for team in entry.teams_added]
        if any(is_new):
            return replace(
                event, teams=(*compress(event.teams, is_new),), paid=(*compress(event.paid, is_new),)
            )
        if event.answers:
            self._try(ev.Decline(by=event.by, at=event.at, answers=event.answers))
        return None

    def _revives(self, key: int, result: Result) -> bool:
        """Whether someone has cleared or replaced this result, on either side."""
        stands, teams = self._copy.facts.results.get(key), frozenset(result.seating.everyone)
        if stands is None or (key, teams) in self._cleared_on_server:
            return True
        ours = frozenset(self._names.seating(stands.seating).everyone), self._names.team(stands.winner)
        return ours != (teams, result.winner) or sorted(stands.score or ()) != sorted(result.score or ())

    def _try(self, event: ev.Event) -> bool:
        """Makes the change, unless it is refused, revives a result, or undoes one that the copy never saw."""
        try:
            after = apply(self.state, replace(event, force=True))
        except Refusal:
            return False
        if after is self.state:
            return False
        entry = after.log[-1]
        for (name, key), (_, new) in (entry.own | entry.side_effects).items():
            if name == "results" and new and self._revives(key, new):
                return False
        for label in (*entry.affected, *([entry.match] if entry.match else [])):
            if self._is_news(label.id):
                now = after.match(label.id) if after.has_match(label.id) else None
                was = self._server.match(label.id)
                if now is None or (now.teams, now.winner) != (was.teams, was.winner):
                    return False
                if was.score not in (None, now.score) or (_scores_as_forfeit(now) and not was.forfeit):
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
        knew = self._names.seating(seating_of(known)), self._names.team(known.winner or ""), known.score
        return knew != (seating_of(match), match.winner, match.score)

    def _fixture(self, state: Tournament, key: int, seating: Seating) -> Fixture | None:
        """That match, if the same sides meet in it."""
        if not self._names.seating(seating).is_same(state.progress.seating(key)):
            return None
        return state.match(state.facts.labels[key].id)

    def _score(self, match: Fixture, result: Result) -> ev.Points | None:
        """In that match's order of teams, which is the other one if an earlier result differs."""
        same_order = match.teams == self._names.teams(result.seating.teams)
        return result.score if result.score is None or same_order else result.score[::-1]

    def _has(self, state: Tournament, key: int, result: Result) -> bool:
        match = self._fixture(state, key, result.seating)
        agrees = match and match.winner == self._names.team(result.winner)
        if match and _scores_as_forfeit(match) and not result.forfeit:
            return False
        return bool(match and agrees and self._score(match, result) in (None, match.score))

    def _set_result(self, key: int, result: Result | None, stamp: ev.Change) -> bool:
        if result is None:
            known = self.state.facts.labels.get(key)
            return known is not None and self._try(ev.ClearResult(known.id, by=stamp.by, at=stamp.at))
        match = self._fixture(self.state, key, result.seating)
        if match is None or self._has(self.state, key, result):
            return False
        winner, score = self._names.team(result.winner), self._score(match, result)
        return self._try(ev.SetResult(match.id, winner, score, result.forfeit, by=stamp.by, at=stamp.at))

    def _hold(self, key: int, result: Result) -> None:
        match = (self.state.facts.labels.get(key) or self._copy.facts.labels[key]).id
        (teams, partners), winner = self._names.seating(result.seating), self._names.team(result.winner)
        name, stamp = f"{_digest(self._copy.events)}-{match}-{key}", ev.Change(by=self._by, at=self._at)
        report = ev.Report(name, match, teams, winner, result.score, None, result.forfeit, **vars(stamp))
        report = replace(report, partners=partners)
        # A report that isn't held would either stand unasked or, for a forfeited match, be dropped.
        if not (held_for(self.state, report) and self._try(report)):
            self._propose(name, ev.SetResult(match, winner, result.score, result.forfeit, **vars(stamp)))

    def _values(self, entry: Entry) -> list[tuple[str, Any, Any, Any]]:
        """For each fact that the event set: its kind, the value before and after, and the server's now."""
        values = []
        for (name, key), (old, new) in entry.own.items():
            now = look_up(self.state.facts, self._names.address(name, key))
            if name == "seeds":
                values.append((name, old, new and self._names.team(new), now))
            elif name == "rounds":
                values.append((name, old, new and new.renamed(self._names.team), now))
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
            (name == "settings" or (name == "pairs" and old is not None)) and now not in (old, new)
            for name, old, new, now in self._values(entry)
        )

    def _is_stale_preview(self, event: ev.Event) -> bool:
        """A round that the copy has only looked at, where the server isn't about to call that one."""
        if not isinstance(event, ev.PairRound) or event.called:
            return False
        state = self.state
        due = state.preview[0] if state.preview else state.format.next_round(state.facts, state.progress)
        return due != event.round

    def _has_other_past(self, event: ev.Event) -> bool:
        """A round that was paired after one which the server has otherwise."""
        if not isinstance(event, ev.PairRound) or not (ours := self._copy.rounds.get(event.round - 1)):
            return False
        theirs = self.state.rounds.get(event.round - 1)
        return theirs is None or not set(ours.renamed(self._names.team).tables) <= set(theirs.tables)

    def _still_matters(self, entry: Entry) -> bool:
        """A finished match needs no table, and a round that was paired again is no longer asked for."""
        if self._copy.is_undone(entry.index):
            return False
        if isinstance(entry.event, ev.PairRound | ev.Swap | ev.CallRound):
            return self._copy.rounds.get(entry.event.round) is entry.own["rounds", entry.event.round][1]
        if isinstance(entry.event, ev.Move | ev.Hold | ev.Release) and entry.match:
            with suppress(Refusal):
                key = self._copy.key_of(entry.match.id)
                return key not in self.state.progress.winners and key not in self._copy.progress.winners
        return True

    def _proposal_id(self, entry: Entry) -> str:
        return f"{entry.index}-{_digest([entry.event])}"


def _scores_as_forfeit(match: Fixture) -> bool:
    """Where margins count, a walkover isn't the same as a win by the same team."""
    return match.walkover and match.side is Side.ROUNDS


def _cleared(entries: Sequence[Entry]) -> Iterator[tuple[int, Result]]:
    for entry in entries:
        for (name, key), (old, new) in (entry.own | entry.side_effects).items():
            if name == "results" and new is None:
                yield key, old


def _shared_length(ours: Sequence[ev.Event], theirs: Sequence[ev.Event]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(ours), len(theirs)))


def _digest(events: Sequence[ev.Event]) -> str:
    """It goes into exports, where the password could otherwise be guessed from it."""
    text = codec.dumps(list(map(ev.without_password, events)), list[ev.Event])
    return hashlib.sha256(text.encode()).hexdigest()[:24]
