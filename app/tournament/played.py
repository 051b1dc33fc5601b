"""A tournament's played matches, as History and the ladder need them."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from core import codec
from core.club.evening.log import reopened, with_final_score
from core.club.seasons import began_at
from core.documents.versions import digest
from core.errors import Refusal
from core.match.names import fold
from core.match.record import Pair, Record
from core.match.summary import Summary, summarise
from core.tournament.state import Tournament
from core.tournament.views import Fixture

_CLOCKS_DIFFER_SECONDS = 300
_SITTING_DOWN_SECONDS = 20 * 60
"""As long as the club allows between two records of one match."""


@dataclass(frozen=True)
class Played:
    match: Fixture
    sides: tuple[Pair, Pair]
    id: str
    """Of the desk's own record of it. With other people it is another match."""

    @property
    def result(self) -> str:
        return f"{self.match.id} {self.match.winner} {self.match.score}"

    @property
    def began(self) -> float:
        return self.match.called_at or self.match.finished_at or 0

    def record(self) -> Record | None:
        """None with no score or no players' names."""
        if not all(name for side in self.sides for name in side.players):
            return None
        started = datetime.fromtimestamp(self.began, UTC).isoformat(timespec="seconds")
        return self._scored(Record(self.match.rules, self.sides, id=self.id, started=started))

    def is_kept_in(self, kept: Summary) -> bool:
        """Whether that is a phone's own record of it. With another result, it must have begun at the call."""
        if not self.began - _CLOCKS_DIFFER_SECONDS <= began_at(kept) <= (self.match.finished_at or 0):
            return False
        sides = (
            (kept.teams[::-1] if self._is_turned(kept.teams) else kept.teams) if kept.is_partnership else ()
        )
        same_people = bool(sides) and all(map(_is_same, sides, self.sides))
        return same_people and (self.agrees_with(kept) or self.began_with(kept))

    def began_with(self, kept: Summary) -> bool:
        return began_at(kept) - self.began <= _SITTING_DOWN_SECONDS

    def agrees_with(self, kept: Summary) -> bool:
        turned = self._is_turned(kept.teams)
        same_winner = kept.winner is not None and self.match.teams[kept.winner ^ turned] == self.match.winner
        return same_winner and self.match.score in (None, kept.totals[::-1] if turned else kept.totals)

    def written_into(self, record: Record) -> Record:
        """With the desk's result, and the games before the last. With no winner, if it can't hold that."""
        if self.agrees_with(summarise(record)):
            return record
        unfinished = without_result(record)
        return self._scored(unfinished) or self._scored(replace(record, events=())) or unfinished

    def _scored(self, record: Record) -> Record | None:
        if score := self.match.score:
            with contextlib.suppress(Refusal):  # The desk may insist on a score that no match ends on.
                return with_final_score(record, score[::-1] if self._is_turned(record.teams) else score)
        return None

    def _is_turned(self, teams: tuple[Pair, ...]) -> bool:
        """By the names in common, since the club may have forgotten one."""
        one, other = (
            sum(len(_names(a) & _names(b)) for a, b in zip(it, self.sides, strict=False))
            for it in (teams, teams[::-1])
        )
        return other > one


def id_prefix(state: Tournament) -> str:
    return f"cup-{digest(state.id)[:12]}-"


def played_in(state: Tournament) -> list[Played]:
    """Each under the names that it was played under, since a team may swap a player later."""
    edits = [
        (entry.steady_at + state.clock_shift, team, old)
        for entry in reversed(state.log)
        for (name, team), (old, new) in entry.own.items()
        # Players' names that were missing count from the start.
        if name == "pairs" and old and new and sum(map(bool, old.players)) >= sum(map(bool, new.players))
    ]
    found = []
    for match in (match for match in state.matches if match.winner and not match.forfeit):
        earlier = {
            team: old
            for at, team, old in edits
            if at > (match.finished_at or 0) and match.slot_of(team) is not None
        }
        then = (
            replace(state, facts=replace(state.facts, pairs={**state.facts.pairs, **earlier}))
            if earlier
            else state
        )
        one, other = filter(None, then.sides(match))
        name = digest(match.id, codec.dumps(one), codec.dumps(other))[:16]
        found.append(Played(match, (one, other), id_prefix(state) + name))
    return found


def without_result(record: Record) -> Record:
    return record if record.match.winner is None else reopened(record).without_game_in_hand()


def _names(pair: Pair) -> set[str]:
    return {fold(name) for name in (pair.title, *pair.players) if name}


def _is_same(one: Pair, other: Pair) -> bool:
    """At an online table the players type their own names, but the team has its title."""
    same_players = all(one.players) and {*map(fold, one.players)} == {*map(fold, other.players)}
    return same_players or fold(one.title) == fold(other.title)
