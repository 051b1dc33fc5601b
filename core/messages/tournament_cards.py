"""The requests and replies of a tournament's tables: their cards, and what a card may do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from core.codec.marks import OMIT_DEFAULT, Longest
from core.match.record import Record
from core.match.rules import Rules
from core.messages.common import Created
from core.tournament.events import Points, Teams
from core.tournament.schedule import Lineup, Side
from core.tournament.views import HeldFor, Stage

Title: TypeAlias = Annotated[str, Longest(500)]
"""A team's name, or both its players'."""


@dataclass(frozen=True)
class Card:
    table: int
    token: str


@dataclass(frozen=True)
class Cards:
    cards: list[Card]


@dataclass(frozen=True)
class WithCode:
    code: str


@dataclass(frozen=True)
class CardTeam:
    id: str
    name: Title
    players: tuple[str, str]


@dataclass(frozen=True)
class CardMatch:
    id: str
    number: int
    side: Side
    round: int
    final: int | None
    teams: tuple[CardTeam, CardTeam]
    """In an individual event, each has the names of its side's two people."""
    partners: Teams | None
    rules: Rules
    deadline: float | None
    winning_totals: tuple[int, int]
    most_for_losers: int
    reported: bool
    keeper: WithCode | None
    online: str | None


@dataclass(frozen=True)
class CardView:
    tournament: str
    table: int
    open: bool
    over: bool
    match: CardMatch | None
    now: float


@dataclass(frozen=True)
class SecondFinal:
    table: int | None


@dataclass(frozen=True)
class MatchStatus:
    """What has become of a match, for the phone that scores it."""

    teams: Lineup
    partners: Teams | None
    state: Stage
    held: bool
    reported: bool
    table: int | None
    deadline: float | None
    winner: str | None
    score: Points | None
    keeper: WithCode | None
    second_final: SecondFinal | None
    over: bool
    now: float


@dataclass(frozen=True)
class Verdict:
    status: Literal["accepted", "held"]
    reason: Annotated[HeldFor | None, OMIT_DEFAULT] = None


@dataclass(frozen=True)
class Keeper(Created):
    record: Record | None
    """As the earlier keeper left it."""


@dataclass(frozen=True)
class VoidTable:
    online: str
