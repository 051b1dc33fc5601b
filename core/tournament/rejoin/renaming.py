"""What the server calls the teams, matches and events of a copy that carried on without it.

Each side gave out the next team id and the next place in the log, so the same id may mean two things.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import fields, replace
from functools import lru_cache
from itertools import filterfalse, product
from typing import Any

from core.match.names import fold
from core.match.record import Pair
from core.tournament import events as ev
from core.tournament.facts import Address
from core.tournament.log import Entry
from core.tournament.schedule import Seating
from core.tournament.state import Tournament

_BY_TEAM = ("pairs", "present", "paid", "withdrawn")


class Renaming:
    def __init__(self, server: Tournament, copy: Tournament, shared: int) -> None:
        self._server, self._copy = server, copy
        self._added = {
            team: entry.own["pairs", team][1]
            for entry in server.log[shared:]
            for team in entry.teams_added
            if team in server.facts.pairs and not isinstance(entry.event, ev.Undo)
        }
        """The teams that the server was given meanwhile, as they were first named."""
        self._teams = {team: team for entry in copy.log[:shared] for team in entry.teams_added}
        self._indexes = {index: index for index in range(shared)}
        self._unclaimed: dict[object, list[Entry]] = defaultdict(list)
        for entry in server.log[shared:]:
            event = entry.event
            mark = event.id if isinstance(event, ev.Propose) else event.answers or _stamp(entry)
            self._unclaimed[mark].append(entry)

    def team(self, team: str) -> str:
        """One that the server doesn't have gets an id that no team can have."""
        return self._teams.get(team, f"?{team}")

    def teams(self, teams: ev.Teams) -> ev.Teams:
        return self.team(teams[0]), self.team(teams[1])

    def seating(self, seating: Seating) -> Seating:
        return Seating(self.teams(seating.teams), seating.partners and self.teams(seating.partners))

    def address(self, name: str, key: Any) -> Address:
        return name, self.team(key) if name in _BY_TEAM else key

    def event(self, entry: Entry, state: Tournament) -> ev.Event | None:
        """None for the undo of what never reached the server."""
        event = replace(entry.event, at=max(0, entry.steady_at + self._server.clock_shift))
        if isinstance(event, ev.Undo):
            index = self._indexes.get(event.index)
            return None if index is None else replace(event, index=index)
        if isinstance(event, ev.PairRound | ev.Swap | ev.CallRound) and entry.own:
            # The round whole, since the server may have paired it another way.
            made = entry.own["rounds", event.round][1].renamed(self.team)
            stamp: Any = {"by": event.by, "at": event.at, "answers": event.answers}
            return ev.PairRound(event.round, made.tables, made.byes, made.cut, made.called, **stamp)
        renamed: dict[str, Any] = {}
        for name, value in ((each.name, getattr(event, each.name)) for each in fields(event)):
            if name in ("team", "winner") and isinstance(value, str):
                renamed[name] = self.team(value)
            elif name in ("teams", "partners", "order") and not isinstance(event, ev.AddTeams):
                renamed[name] = value and tuple(map(self.team, value))
            elif name == "match" and self._copy.has_match(value):
                label = state.facts.labels.get(self._copy.key_of(value))
                renamed[name] = label.id if label else value
            elif name == "seed":
                taken = next(key for fact, key in entry.own if fact == "seeds")
                renamed[name] = None if state.settings.format.kind.has_standings else taken
        if isinstance(event, ev.Withdraw):
            staying = tuple(team for team in renamed["teams"] if team not in state.facts.withdrawn)
            renamed["teams"] = staying or renamed["teams"]
        return replace(event, **renamed)

    def find_twin(self, entry: Entry, event: ev.Event, proposal: str) -> bool:
        """Whether the server has this very change: from an earlier merge, or as the same answer."""
        for mark in (proposal, event.answers or _stamp(entry)):
            for twin in self._unclaimed[mark]:
                stamp = {"by": event.by, "at": event.at, "force": event.force}
                if mark == proposal or replace(twin.event, **stamp) == event:  # type: ignore[arg-type]
                    self._unclaimed[mark].remove(twin)
                    self.note(entry, twin)
                    return True
        return False

    def find_same_teams(self, entry: Entry) -> list[str]:
        """Those that the entry adds, and that the server has been given too."""
        found = []
        for team in self._unnamed(entry):
            ours = entry.own["pairs", team][1], self._copy.facts.pairs.get(team)
            taken = set(self._teams.values())
            for theirs in filterfalse(taken.__contains__, self._added):
                names = self._added[theirs], self._server.facts.pairs[theirs]
                if any(one and _is_same_team(one, other) for one, other in product(ours, names)):
                    self._teams[team] = theirs
                    found.append(team)
                    break
        return found

    def _unnamed(self, entry: Entry) -> list[str]:
        added = [] if isinstance(entry.event, ev.Undo) else entry.teams_added
        return [team for team in added if team not in self._teams]

    def note(self, entry: Entry, twin: Entry) -> None:
        self._indexes[entry.index] = twin.index
        self._teams.update(zip(self._unnamed(entry), twin.teams_added, strict=False))


def _stamp(entry: Entry) -> tuple[str, float]:
    return entry.event.by, round(entry.steady_at, 2)


def _is_same_team(one: Pair, other: Pair) -> bool:
    """They agree in their name or their players, and differ in neither. One desk may have typed less."""
    (name, players), (other_name, other_players) = _folded(one), _folded(other)
    if (name and other_name and name != other_name) or not (
        players <= other_players or other_players <= players
    ):
        return False
    return fold(one.title) == fold(other.title) or (len(players) == 2 and players == other_players)


@lru_cache(maxsize=1024)
def _folded(pair: Pair) -> tuple[str, frozenset[str]]:
    return fold(pair.name), frozenset(filter(None, map(fold, pair.players)))
