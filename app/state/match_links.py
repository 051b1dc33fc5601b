"""What ties a match scored on this device to a server. Each is stored under the match's id."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

from app.state.collection import StoredValue

ReportStatus: TypeAlias = Literal["", "waiting", "accepted", "held", "refused"]


@dataclass(frozen=True)
class LiveScore(StoredValue):
    PREFIX = "live/"

    server: str
    id: str = ""
    """Of the request that shares it, so that a repeat makes no second code."""
    code: str = ""
    """Blank until the server has answered."""
    token: str = ""
    version: int = 0
    sent: str = ""
    """A digest of the last record that the server answered for."""


@dataclass(frozen=True)
class Report(StoredValue):
    """As the API takes it."""

    id: str
    match: str
    teams: list[str]
    winner: str
    score: list[int] | None = None


@dataclass(frozen=True)
class TournamentEntry(StoredValue):
    PREFIX = "entry/"

    server: str
    tournament: str
    card: str
    match: str
    number: int
    table: int
    teams: list[str]
    deadline: float | None = None
    """The time cap, by this device's clock."""
    report: Report | None = None
    status: ReportStatus = ""
    trouble: str = ""
    """Why the report is still waiting."""

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        report = stored.get("report")
        return replace(super().read(stored), report=Report.read(report) if report else None)
