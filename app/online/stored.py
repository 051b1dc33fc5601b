"""What the device stores about online tables."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Self

from app.online.held_seats import SEAT_PREFIX
from app.online.seen_deals import SeenDeals
from app.state.collection import StoredValue


@dataclass(frozen=True)
class StoredSeat(StoredValue):
    """Stored under the table's code."""

    PREFIX = SEAT_PREFIX

    server: str
    token: str
    matches: dict[str, SeenDeals] = field(default_factory=dict)
    """For each match that isn't in History yet."""

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        seat = super().read(stored)
        matches = stored.get("matches") or {}
        return replace(seat, matches={match_id: SeenDeals(**seen) for match_id, seen in matches.items()})

    def with_match(self, match_id: str, seen: SeenDeals) -> Self:
        return replace(self, matches={**self.matches, match_id: seen})

    def without_match(self, match_id: str) -> Self:
        return replace(
            self, matches={other: seen for other, seen in self.matches.items() if other != match_id}
        )


@dataclass(frozen=True)
class PendingRequest(StoredValue):
    """A request for a seat whose reply hasn't come. There is at most one."""

    PREFIX = "request/"
    NAME = "pending"

    url: str
    body: dict[str, Any]
    at: float = 0
