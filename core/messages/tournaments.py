"""The requests and replies of a tournament's desk, and of its sign-up."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from core.codec.marks import MAX_TEXT, OMIT_DEFAULT, Before, Check, Longest
from core.codec.shapes import misfit
from core.errors import N_
from core.match.rules import Rules
from core.messages import tournament_file
from core.messages.common import RequestId, person_name
from core.messages.tournament_file import TournamentFile, migrated
from core.roster.model import MAX_NAME
from core.tournament.choice import FormatChoice
from core.tournament.events import Event, LogLength, Pairs, Points, TableNumber

DESK = "desk"
"""Who made a change, unless its request says."""
_MAX_TEAMS_BYTES = 256_000
Seeding: TypeAlias = Literal["listed", "random"]
_TypedName: TypeAlias = Annotated[str, Longest(MAX_NAME)]


def _with_bare_names(teams: object) -> object:
    if not isinstance(teams, list):
        return teams
    return [{"name": team} if isinstance(team, str) else team for team in teams]


@dataclass(frozen=True)
class NewTournament:
    MAX_BYTES = _MAX_TEAMS_BYTES

    name: Annotated[str, person_name(MAX_TEXT)]
    rules: Rules = field(default_factory=Rules)
    tables: TableNumber | None = None
    teams: Annotated[Pairs, Before(_with_bare_names)] = ()
    format: FormatChoice | None = None
    whole_totals: bool = False
    look_first: bool = False
    seeding: Seeding = "listed"
    id: RequestId | None = None


@dataclass(frozen=True)
class ImportTournament:
    MAX_BYTES = tournament_file.MAX_BYTES

    file: TournamentFile
    id: Annotated[RequestId | None, OMIT_DEFAULT] = None


@dataclass(frozen=True)
class MakeDraw:
    seeding: Seeding | None = None
    id: RequestId | None = None


@dataclass(frozen=True)
class GiveResult:
    id: RequestId
    winner: str
    score: Points | None = None
    forfeit: bool = False
    force: bool = False


def _as_new(event: object) -> object:
    """The server gives it its time, and it follows today's rules."""
    new = {"at": 0, "no_wins": True, "keeps_cap": True}
    return migrated({"by": DESK} | event | new if isinstance(event, dict) else event)


@dataclass(frozen=True)
class AddEvent:
    MAX_BYTES = _MAX_TEAMS_BYTES

    id: RequestId
    event: Annotated[Event, Before(_as_new)]
    length: Annotated[LogLength | None, OMIT_DEFAULT] = None
    """It holds only while the log is this long."""


@dataclass(frozen=True)
class EventAdded:
    length: int


@dataclass(frozen=True)
class MergeCopy:
    MAX_BYTES = tournament_file.MAX_BYTES

    file: TournamentFile
    by: str = DESK


@dataclass(frozen=True)
class CopyMerged:
    length: int
    waiting: int


@dataclass(frozen=True)
class NewKey:
    token: str


@dataclass(frozen=True)
class Reached:
    reached: bool


def _two_players(names: list[str]) -> tuple[str, str]:
    if len(names) not in (1, 2):
        raise misfit(names, N_("a list of {0}"), 2)
    return names[0], "".join(names[1:])


@dataclass(frozen=True)
class SignUp:
    MAX_BYTES = 2000

    id: RequestId
    players: Annotated[tuple[str, str], Check(_two_players, read_as=list[_TypedName])]
    name: _TypedName = ""


@dataclass(frozen=True)
class SignedUp:
    sign_up: str
