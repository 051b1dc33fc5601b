"""What can happen in an evening. An evening is a list of these."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, TypeAlias

from core.codec.marks import OMIT_DEFAULT, IfAbsent, json_object
from core.match.rules import Rules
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
class EveningSettings:
    name: str = ""
    mode: Mode = Mode.WINNERS_STAY
    tables: Annotated[int, TABLES] = 1
    streak_limit: Annotated[int | None, STREAK_LIMITS] = None
    """Winners get up after this many wins in a row."""


@json_object(type="configure")
@dataclass(frozen=True, slots=True)
class Configure:
    settings: EveningSettings


@json_object(type="arrive")
@dataclass(frozen=True, slots=True)
class Arrive:
    who: Entrant


@json_object(type="leave")
@dataclass(frozen=True, slots=True)
class Leave:
    who: Entrant


@json_object(type="skip")
@dataclass(frozen=True, slots=True)
class Skip:
    """They let their next turn go by, and keep their place."""

    who: Entrant
    skips: bool = True


@json_object(type="move")
@dataclass(frozen=True, slots=True)
class MoveInLine:
    who: Entrant
    place: Annotated[int, range(MOST_PEOPLE)]


@json_object(type="start")
@dataclass(frozen=True, slots=True)
class StartMatch:
    """It names the four, so that no later correction changes who played."""

    match: str
    table: Annotated[int, TABLES]
    teams: Lineup
    rules: Annotated[Rules | None, OMIT_DEFAULT] = None
    started: Annotated[str, OMIT_DEFAULT] = ""
    """With `rules`, it lets any phone make the match's record."""


@json_object(type="result")
@dataclass(frozen=True, slots=True)
class Result:
    """What the match's record says now. With no winner, its end was taken back."""

    match: str
    teams: Lineup
    winner: Annotated[Team | None, IfAbsent(None)]
    totals: PerTeam[int]


@json_object(type="call_off")
@dataclass(frozen=True, slots=True)
class CallOff:
    match: str
    deleted: bool = False
    """Its record is gone, so this can't be undone."""


@json_object(type="finish")
@dataclass(frozen=True, slots=True)
class Finish:
    pass


Event: TypeAlias = Configure | Arrive | Leave | Skip | MoveInLine | StartMatch | Result | CallOff | Finish
