"""Teams, matches, tables and reports, as screens and pages show them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.match.real_table import most_in_a_game
from core.match.record import Pair
from core.match.rules import Rules
from core.tournament.events import Points, Report, Teams
from core.tournament.schedule import Lineup, Side, Takes


class Stage(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"


class HeldFor(StrEnum):
    APPROVAL = "approval"
    TEAMS_CHANGED = "teams_changed"
    CONFLICT = "conflict"
    MOVED = "moved"
    """The match is no longer at the table that reported it."""
    SCORE = "score"
    """No match could end on it."""


class Went(StrEnum):
    WON = "won"
    LOST = "lost"
    WON_BY_FORFEIT = "won_by_forfeit"
    FORFEITED = "forfeited"
    BYE = "bye"


class Line(NamedTuple):
    """What one match or bye adds to a team's standing."""

    round: int
    match: str | None
    """None for a bye."""
    went: Went
    points: int
    margin: int

    @property
    def won(self) -> bool:
        return self.went not in (Went.LOST, Went.FORFEITED)


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    pair: Pair
    """As entered."""
    shown: Pair
    """Told apart from the other teams."""
    checked_in: bool
    seed: int | None
    """None for a team that isn't in the draw."""
    wins: int
    losses: int
    margin: int
    points: int
    place: int | None
    """Where nobody is out, its place so far."""
    finished: bool
    """It has no match left to play."""
    withdrawn: bool
    paid: bool

    @property
    def name(self) -> str:
        return self.shown.title


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a slot's team comes from: "loser of match 4"."""

    takes: Takes
    match: str
    number: int


@dataclass(frozen=True, slots=True)
class Fixture:
    id: str
    number: int
    side: Side
    round: int
    position: int
    """From the top of its round in the full bracket, for drawing. Byes leave gaps."""
    rounds_to_final: int | None
    """In single elimination or a cut: 1 for a semi-final, and 2 for a quarter-final."""
    teams: Lineup
    partners: Teams | None
    """In an individual event. `partners[0]` plays with `teams[0]`."""
    origins: tuple[Origin | None, Origin | None]
    """None where a team starts here."""
    state: Stage
    held: bool
    table: int | None
    """Kept once the match is done."""
    rules: Rules
    time_cap: int | None
    called_at: float | None
    winner: str | None
    """None also where two withdrawn teams have met."""
    loser: str | None
    score: Points | None
    forfeit: bool
    walkover: bool
    """A forfeit that follows from a withdrawal."""
    both_withdrew: bool
    """Neither gets a win."""
    desk_chooses: bool
    """Both finalists have withdrawn, level on losses. The desk's result names the champion."""
    finished_at: float | None

    @property
    def final(self) -> int | None:
        """1 for a final, and 2 for double elimination's second."""
        return None if self.side is not Side.FINAL else 2 if self.id == "F2" else 1

    def slot_of(self, team: str) -> int | None:
        """0 or 1, for one of its teams or their partners."""
        seated = (*self.teams, *(self.partners or ()))
        return seated.index(team) % 2 if team in seated else None

    @property
    def deadline(self) -> float | None:
        return None if self.called_at is None else self.deadline_from(self.called_at)

    def deadline_from(self, start: float) -> float | None:
        return None if self.time_cap is None else start + 60 * self.time_cap

    def time_is_up(self, now: float) -> bool:
        """The game in hand is the last, unless it leaves the score level."""
        return self.state is Stage.PLAYING and self.deadline is not None and now >= self.deadline

    def winning_totals(self, now: float) -> range:
        """From the target, or from any lead once the cap has passed, to one game past the target."""
        target, capped = self.rules.target, self.deadline is not None and now >= self.deadline
        return range(1 if capped else target, target + most_in_a_game(self.rules))

    @property
    def losing_totals(self) -> range:
        """Only one team scores in a game, so only a bonus takes the losers to the target."""
        rules = self.rules
        has_bonuses = rules.bonuses.for_plays or any(rules.bonuses.first_games)
        return range(rules.target + (most_in_a_game(rules) if has_bonuses else 0))

    def could_end_on(self, score: Points, now: float) -> bool:
        low, high = sorted(score)
        return low < high and low in self.losing_totals and high in self.winning_totals(now)


@dataclass(frozen=True, slots=True)
class Table:
    number: int
    open: bool
    match: Fixture | None


@dataclass(frozen=True, slots=True)
class Bye:
    seed: int
    opponent: str | None
    """None where it joins a later round, or a table of four."""
    affected: tuple[str, ...]
    """Called matches that would leave their tables to wait for the new one."""


@dataclass(frozen=True, slots=True)
class ReceivedReport:
    report: Report
    held_for: HeldFor | None
    """As decided on arrival. None is accepted."""
