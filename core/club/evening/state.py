"""An evening, and `apply`: the one checked step from an event to the next state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import assert_never

from core.club.evening import errors
from core.club.evening.events import (
    MOST_PEOPLE,
    Arrive,
    CallOff,
    Configure,
    Entrant,
    EveningSettings,
    Event,
    Finish,
    Leave,
    Lineup,
    Mode,
    MoveInLine,
    Result,
    Skip,
    StartMatch,
)
from core.match.names import fold
from core.match.seats import PerTeam, Team


@dataclass(frozen=True, slots=True)
class TableMatch:
    id: str
    table: int
    teams: Lineup
    winner: Team | None = None
    totals: PerTeam[int] = (0, 0)
    called_off: bool = False
    followed: bool = False
    """Its table or one of its players has started another since."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.teams[0], *self.teams[1])

    @property
    def winners(self) -> frozenset[str]:
        return frozenset(() if self.winner is None else self.teams[self.winner])

    @property
    def in_play(self) -> bool:
        return self.winner is None and not (self.called_off or self.followed)


@dataclass(frozen=True)
class Evening:
    settings: EveningSettings = field(default_factory=EveningSettings)
    line: tuple[Entrant, ...] = ()
    """All who are here, playing or not. The first has waited longest."""
    skipping: frozenset[Entrant] = frozenset()
    turns: dict[Entrant, int] = field(default_factory=dict)
    """Matches started. A latecomer begins level with whoever has had fewest."""
    all_matches: tuple[TableMatch, ...] = ()
    finished: bool = False

    @cached_property
    def matches(self) -> tuple[TableMatch, ...]:
        return tuple(match for match in self.all_matches if not match.called_off)

    @cached_property
    def in_play(self) -> dict[int, TableMatch]:
        """By table."""
        return {match.table: match for match in self.matches if match.in_play}

    @cached_property
    def free(self) -> tuple[Entrant, ...]:
        playing = {name for match in self.in_play.values() for name in match.names}
        return tuple(who for who in self.line if playing.isdisjoint(who))

    def match(self, match_id: str) -> TableMatch | None:
        return next((match for match in self.all_matches if match.id == match_id), None)

    def entrants(self, team: tuple[str, str]) -> tuple[Entrant, ...]:
        """A fixed pair, or two who came alone. If they have been both, it goes by how they are here now."""
        alone = team[:1], team[1:]
        is_pair = team in self.turns or team[::-1] in self.turns
        return (team,) if is_pair and not any(who in self.line for who in alone) else alone

    def streak(self, names: Iterable[str]) -> int:
        """How many matches in a row these two have just won together, with no rest between."""
        team, wins = frozenset(names), 0
        last = next((match for match in reversed(self.matches) if match.winners == team), None)
        at_table = [match for match in self.matches if last and match.table == last.table]
        for match in reversed(at_table):
            if match.winners != team and not match.in_play:
                break
            wins += match.winners == team
        return wins

    def staying(self, table: int) -> tuple[Entrant, ...]:
        """The winners who have the right to this table's next match."""
        last = next((match for match in reversed(self.matches) if match.table == table), None)
        if last is None or not last.winners or self.settings.mode is not Mode.WINNERS_STAY:
            return ()
        if self.settings.streak_limit and self.streak(last.winners) >= self.settings.streak_limit:
            return ()
        moved_on = {name for match in self.matches[self.matches.index(last) + 1 :] for name in match.names}
        staying = [who for who in self.free if last.winners.issuperset(who) and moved_on.isdisjoint(who)]
        return tuple(sorted(staying, key=lambda who: last.names.index(who[0])))


def apply(evening: Evening, event: Event) -> Evening:
    """The evening after one more event, or a named Refusal."""
    # A record can still be corrected or deleted on the morning after.
    if evening.finished and not isinstance(event, Result | CallOff):
        raise errors.EveningOver
    match event:
        case Configure():
            return replace(evening, settings=event.settings)
        case Arrive():
            return _arrive(evening, event.who)
        case Leave() | Skip() | MoveInLine():
            return _change_place(evening, event)
        case StartMatch():
            return _start(evening, event)
        case Result():
            return _result(evening, event)
        case CallOff():
            return _call_off(evening, event.match)
        case Finish():
            return replace(evening, finished=True)
        case _:
            assert_never(event)


def title(who: Entrant) -> str:
    return " & ".join(who)


def _arrive(evening: Evening, who: Entrant) -> Evening:
    if len(who) not in (1, 2):
        raise errors.AloneOrPair
    here = {fold(name) for entrant in evening.line for name in entrant}
    for name in who:
        if fold(name) in here:
            raise errors.AlreadyHere(name=name)
        here.add(fold(name))
    if len(here) > MOST_PEOPLE:
        raise errors.TooManyPeople(most=MOST_PEOPLE)
    fewest = min((evening.turns[other] for other in evening.line), default=0)
    turns = {**evening.turns, who: max(fewest, evening.turns.get(who, 0))}
    return replace(evening, line=(*evening.line, who), turns=turns)


def _change_place(evening: Evening, event: Leave | Skip | MoveInLine) -> Evening:
    who = event.who
    if who not in evening.line:
        raise errors.NotHere(name=title(who))
    others = tuple(other for other in evening.line if other != who)
    if isinstance(event, MoveInLine):
        return replace(evening, line=(*others[: event.place], who, *others[event.place :]))
    if isinstance(event, Leave):
        return replace(evening, line=others, skipping=evening.skipping - {who})
    return replace(evening, skipping=evening.skipping | {who} if event.skips else evening.skipping - {who})


def _start(evening: Evening, start: StartMatch) -> Evening:
    if evening.match(start.match):
        raise errors.NotTonightsMatch
    if start.table in evening.in_play or not 1 <= start.table <= evening.settings.tables:
        raise errors.TableNotFree(table=start.table)
    seated = [who for team in start.teams for who in evening.entrants(team)]
    for who in seated:
        if who not in evening.line:
            raise errors.NotHere(name=title(who))
        if who not in evening.free or seated.count(who) > 1:
            raise errors.AlreadyPlaying(name=title(who))
    new = TableMatch(start.match, start.table, start.teams)
    earlier = tuple(
        replace(match, followed=True)
        if not match.followed and (match.table == new.table or set(match.names) & set(new.names))
        else match
        for match in evening.all_matches
    )
    passed_over = _passed_over(evening, start.table, seated)
    return replace(
        evening,
        line=_to_back(evening.line, new.names),
        skipping=evening.skipping.difference(passed_over, seated),
        turns=evening.turns | {who: evening.turns[who] + 1 for who in (*seated, *passed_over)},
        all_matches=(*earlier, new),
    )


def _passed_over(evening: Evening, table: int, seated: list[Entrant]) -> set[Entrant]:
    """Those whose skipped turn this was."""
    if not evening.skipping:
        return set()
    staying = evening.staying(table)
    last_called = max((evening.free.index(who) for who in seated if who not in staying), default=0)
    return {*staying, *evening.free[:last_called]}.intersection(evening.skipping).difference(seated)


def _result(evening: Evening, result: Result) -> Evening:
    old = _known(evening, result.match)
    new = replace(old, teams=result.teams, winner=result.winner, totals=result.totals)
    line = evening.line
    if new.winners and not (old.followed or old.called_off) and evening.settings.mode is Mode.WINNERS_STAY:
        if old.winner is None:
            line = _to_back(line, new.names)
        if old.winner is not new.winner:
            line = _to_back(line, new.winners)
    return replace(_with_match(evening, new), line=line)


def _call_off(evening: Evening, match_id: str) -> Evening:
    """Those who were still at the table get their turn back."""
    match = _known(evening, match_id)
    after = _with_match(evening, replace(match, called_off=True))
    seated = [who for who in evening.line if match.in_play and set(who) <= set(match.names)]
    line = (*seated, *(who for who in evening.line if who not in seated))
    return replace(after, line=line, turns=evening.turns | {who: evening.turns[who] - 1 for who in seated})


def _known(evening: Evening, match_id: str) -> TableMatch:
    if (match := evening.match(match_id)) is None:
        raise errors.NotTonightsMatch
    return match


def _with_match(evening: Evening, new: TableMatch) -> Evening:
    return replace(
        evening, all_matches=tuple(new if old.id == new.id else old for old in evening.all_matches)
    )


def _to_back(line: tuple[Entrant, ...], names: Iterable[str]) -> tuple[Entrant, ...]:
    return tuple(sorted(line, key=frozenset(names).issuperset))
