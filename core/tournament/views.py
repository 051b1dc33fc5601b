"""Teams, matches, tables and reports, as screens and pages show them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from core.match.real_table import most_in_a_game
from core.match.record import Pair
from core.match.rules import Rules
from core.tournament.bracket import Side, Takes
from core.tournament.events import Points, Report
from core.tournament.progress import Lineup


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
    place: int | None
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
    teams: Lineup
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
    def deadline(self) -> float | None:
        return None if self.called_at is None else self.deadline_from(self.called_at)

    def deadline_from(self, start: float) -> float | None:
        return None if self.time_cap is None else start + 60 * self.time_cap

    def time_is_up(self, now: float) -> bool:
        """The game in hand is the last, unless it leaves the score level."""
        return self.state is Stage.PLAYING and self.deadline is not None and now >= self.deadline

    @property
    def winning_totals(self) -> range:
        """What the winners can end on: from the target, or from any lead at the cap, to one game past it."""
        target = self.rules.target
        return range(target if self.time_cap is None else 1, target + most_in_a_game(self.rules))

    def could_end_on(self, score: Points) -> bool:
        return score[0] != score[1] and max(score) in self.winning_totals


@dataclass(frozen=True, slots=True)
class Table:
    number: int
    open: bool
    match: Fixture | None


@dataclass(frozen=True, slots=True)
class Bye:
    seed: int
    opponent: str
    affected: tuple[str, ...]
    """Called matches that would leave their tables to wait for the new one."""


@dataclass(frozen=True, slots=True)
class Filed:
    report: Report
    held_for: HeldFor | None
    """As decided on arrival. None is accepted."""
