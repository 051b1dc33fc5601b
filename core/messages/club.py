"""The requests and replies of a club, but for its documents."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from core.club.players import Players
from core.codec.marks import Longest, json_object
from core.match.summary import Summary
from core.messages.common import RequestId, person_name
from core.messages.documents import Label

MAX_CLUB_NAME = 60
MAX_MEMBER_NAME = 200


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class NewClub:
    name: Annotated[str, Longest(MAX_CLUB_NAME), person_name(MAX_CLUB_NAME)]
    id: RequestId | None = None
    club: Label | None = None
    """The id that its links and files carry, if it has one already."""


@dataclass(frozen=True)
class ClubView:
    name: str
    is_keeper: bool
    invitation: str
    ladder: str
    club: str
    players: tuple[str, ...]
    """For a newcomer to choose their own name from."""


@dataclass(frozen=True)
class NewMember:
    name: Annotated[str, Longest(MAX_MEMBER_NAME), person_name(MAX_MEMBER_NAME)]
    id: RequestId | None = None


@dataclass(frozen=True)
class Joined:
    member: str
    token: str


@dataclass(frozen=True)
class Member:
    """One device."""

    member: str
    name: str
    joined: float
    shut_out: bool


@dataclass(frozen=True)
class Members:
    members: tuple[Member, ...]


@dataclass(frozen=True)
class NewKey:
    token: str


@dataclass(frozen=True)
class ClubMatches:
    players: Players
    seasons: list[int]
    matches: list[Summary]


@dataclass(frozen=True)
class Rung:
    place: int | None
    name: str
    won: int
    lost: int
    rating: int


@dataclass(frozen=True)
class LadderView:
    players: tuple[Rung, ...]
    pairs: tuple[Rung, ...]
