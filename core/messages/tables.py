"""The requests and replies of online tables, but for the view and the actions."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from core.codec.marks import Longest, OneOf, json_object
from core.match.rules import Rules
from core.match.seats import Seat
from core.messages.common import RequestId, person_name
from core.messages.table_actions import Action
from core.table.public import MAX_NAME, NUDGE, REACTIONS, TIMERS

Name: TypeAlias = Annotated[str, Longest(MAX_NAME), person_name(MAX_NAME)]


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class NewTable:
    name: Name
    rules: Rules = field(default_factory=Rules)
    timer: Annotated[int | None, TIMERS] = None
    id: RequestId | None = None


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class Join:
    name: Name
    seat: Seat | None = None
    id: RequestId | None = None


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class AskForSeat:
    name: Name
    id: RequestId | None = None


@json_object(omit_defaults=True, first=("id", "version"))
@dataclass(frozen=True)
class Act:
    id: RequestId
    action: Action
    version: int | None = None
    """Of the view on which it was chosen. Only the actions in `legal` need it."""


@dataclass(frozen=True)
class React:
    reaction: Annotated[str, OneOf((*REACTIONS, NUDGE))]


@dataclass(frozen=True)
class Seated:
    seat: Seat
    token: str


@dataclass(frozen=True)
class TableCreated(Seated):
    code: str


@dataclass(frozen=True)
class Asked:
    ticket: str
    token: str


@dataclass(frozen=True)
class Present:
    """A stream's `presence` event."""

    present: frozenset[Seat]


@dataclass(frozen=True)
class Reaction:
    """A stream's `reaction` event."""

    seat: Seat
    reaction: str
