"""What ties a match scored on this device to a server, under the match's id, or to a club's evening."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import ClassVar, Literal, TypeAlias

from app.state.collection import LongText, StoredValue
from app.state.outbox import DAY, Letter
from core.codec.marks import json_object
from core.messages.card_report import CardReport

ReportStatus: TypeAlias = Literal["", "waiting", "accepted", "held", "refused", "returned"]
"""A returned report is one that the desk has cleared or dismissed."""


@dataclass(frozen=True)
class LiveScore(StoredValue):
    PREFIX = "live/"

    server: LongText
    code: str
    token: str
    version: int = 0
    sent: str = ""
    """A digest of the last record that went into the outbox."""


def stop_score_letter(share: LiveScore) -> Letter:
    body: dict[str, object] = {"token": share.token}
    return Letter("stop_score", share.code, share.server, share.code, body, until=time.time() + 7 * DAY)


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class MatchUpdate:
    """What has become of a tournament's match, other than that it plays on at its table."""

    kind: Literal[
        "held", "moved", "taken_over", "reported", "decided", "second_final", "over", "changed", "revoked"
    ]
    table: int | None = None
    """Where it is now, or where the second final is."""
    winner: int | None = None
    score: tuple[int, int] | None = None


@dataclass(frozen=True)
class TournamentEntry(StoredValue):
    PREFIX = "entry/"

    server: LongText
    tournament: str
    card: str
    match: str
    number: int
    table: int
    teams: list[str]
    deadline: float | None = None
    """The time cap, by this device's clock."""
    report: CardReport | None = None
    status: ReportStatus = ""
    final: int | None = None
    """1 for the final, and 2 for the second."""
    news: MatchUpdate | None = None
    partners: tuple[str, str] | None = None
    """Of `teams`, in an individual event."""


def report_letter(match_id: str, entry: TournamentEntry) -> Letter:
    return Letter("report", match_id, entry.server, str(entry.number))


@dataclass(frozen=True)
class EveningUnderWay(StoredValue):
    """A cache of the club's evening until it ends, for screens that don't load the club's code."""

    PREFIX = "evening/"
    NAME: ClassVar[str] = "under-way"

    started: str
    name: str = ""
    matches: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class EveningTable(StoredValue):
    """A match of an evening that another phone runs."""

    PREFIX = "scoring/"

    route: LongText
    """Of the evening's list of tables."""
    guest_of: str = ""
    """The club's code, if this phone isn't in it. The result then goes by the live score."""


def is_tonight(started: str) -> bool:
    """False for an evening that nobody ended, once its night is over."""
    try:
        return datetime.now(UTC) - datetime.fromisoformat(started) < timedelta(hours=18)
    except (ValueError, TypeError):
        return False
