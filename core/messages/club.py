"""The requests and replies of a club."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from core.club.players import Players
from core.club.seasons import Starts
from core.codec.marks import Longest
from core.match.record import Record
from core.match.summary import Summary
from core.messages.common import RequestId, person_name

MAX_CLUB_NAME = 60


@dataclass(frozen=True)
class NewClub:
    name: Annotated[str, Longest(MAX_CLUB_NAME), person_name(MAX_CLUB_NAME)]
    id: RequestId | None = None


@dataclass(frozen=True)
class ClubView:
    name: str
    is_keeper: bool
    invitation: str
    ladder: str


@dataclass(frozen=True)
class ClubSettings:
    MAX_BYTES: ClassVar[int] = 64_000
    players: Players
    seasons: Starts


@dataclass(frozen=True)
class SentMatch:
    MAX_BYTES: ClassVar[int] = 200_000
    sender: RequestId
    version: Annotated[int, range(10**15)]
    record: Record


@dataclass(frozen=True)
class Taken:
    status: Literal["stored", "known", "removed"]


@dataclass(frozen=True)
class ClubMatches:
    players: Players
    seasons: Starts
    matches: list[Summary]
