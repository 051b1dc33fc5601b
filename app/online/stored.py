"""What the device stores about online tables."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Self

from app.online.held_seats import SEAT_PREFIX
from app.online.seen_deals import SeenDeals
from app.state.collection import LongText, StoredValue


@dataclass(frozen=True)
class StoredSeat(StoredValue):
    """Stored under the table's code."""

    PREFIX = SEAT_PREFIX

    server: LongText
    token: str
    matches: dict[str, SeenDeals] = field(default_factory=dict)
    """For each match that isn't in History yet."""
    fetched: dict[str, SeenDeals] = field(default_factory=dict)
    """For each that has been put there, and must not come back if it is deleted."""
    shown: str = ""
    """The match on screen, which is an earlier one until the player leaves its result."""
    left: bool = False
    """The player has left, and the seat is kept only to fetch its match or to come back."""

    def seen(self, match_id: str) -> SeenDeals | None:
        return self.fetched.get(match_id) or self.matches.get(match_id)

    def with_match(self, match_id: str, seen: SeenDeals) -> Self:
        if match_id in self.fetched:
            return replace(self, fetched={**self.fetched, match_id: seen})
        return replace(self, matches={**self.matches, match_id: seen})

    def with_fetched(self, match_id: str) -> Self:
        matches = dict(self.matches)
        seen = matches.pop(match_id, None)
        return replace(self, matches=matches, fetched={**self.fetched, match_id: seen}) if seen else self
