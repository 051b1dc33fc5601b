"""What can happen in an evening. An evening is a list of these."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from core.match.seats import PerTeam, Team

TABLES = range(1, 13)
STREAK_LIMITS = range(1, 10)
MOST_PEOPLE = 100

Entrant: TypeAlias = tuple[str, ...]
"""One name, or a fixed pair's two."""
Lineup: TypeAlias = PerTeam[tuple[str, str]]


class Mode(StrEnum):
    WINNERS_STAY = "winners_stay"
    ROTATE = "rotate"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    mode: Mode = Mode.WINNERS_STAY
    fixed_pairs: bool = False
    tables: int = 1
    streak_limit: int | None = None
    """Winners get up after this many wins in a row."""


@dataclass(frozen=True, slots=True)
class Configure:
    settings: Settings


@dataclass(frozen=True, slots=True)
class Arrive:
    who: Entrant


@dataclass(frozen=True, slots=True)
class Leave:
    who: Entrant


@dataclass(frozen=True, slots=True)
class Skip:
    """They let their next turn go by, and keep their place."""

    who: Entrant
    skips: bool = True


@dataclass(frozen=True, slots=True)
class MoveInLine:
    who: Entrant
    place: int


@dataclass(frozen=True, slots=True)
class StartMatch:
    """It names the four, so that no later correction changes who played."""

    match: str
    table: int
    teams: Lineup


@dataclass(frozen=True, slots=True)
class Result:
    """What the match's record says now. With no winner, its end was taken back."""

    match: str
    teams: Lineup
    winner: Team | None
    totals: PerTeam[int]


@dataclass(frozen=True, slots=True)
class CallOff:
    match: str
    deleted: bool = False
    """Its record is gone, so this can't be undone."""


@dataclass(frozen=True, slots=True)
class Finish:
    pass


Event: TypeAlias = Configure | Arrive | Leave | Skip | MoveInLine | StartMatch | Result | CallOff | Finish
