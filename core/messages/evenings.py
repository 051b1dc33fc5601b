"""An evening among a club's documents, and what its tables' phones ask of the server."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from core.club.evening.events import Event, Lineup
from core.codec.marks import Longest, json_object
from core.match.record import Record
from core.match.seats import PerTeam
from core.messages.common import RequestId


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class Step:
    """One change to an evening's list of events."""

    runner: str
    """The device."""
    after: str = ""
    """The id of the step before. The first has none, and has `started`."""
    started: str = ""
    handovers: Annotated[int, range(10**6)] = 0
    kept: Annotated[int, range(10**6)] = 0
    """How many of the events before it stand. Undo keeps fewer than there were."""
    events: Annotated[tuple[Event, ...], Longest(2000)] = ()


@dataclass(frozen=True)
class TableInPlay:
    table: int
    match: str
    teams: Lineup
    totals: PerTeam[int] | None
    """None until a phone keeps its score."""


@dataclass(frozen=True)
class EveningView:
    club: str
    """Its id."""
    name: str
    token: str
    """For the TV and for guests. It ends with the evening."""
    position: int
    """Rises with each version that the club is sent."""
    tables: tuple[TableInPlay, ...]


@dataclass(frozen=True)
class KeepScore:
    id: RequestId
    take_over: bool = False


@dataclass(frozen=True)
class TableScore:
    """A live score that is now the caller's, and how far it has come."""

    code: str
    token: str
    version: int
    record: Record


@dataclass(frozen=True)
class ForClub:
    club: str
    """Its code."""
