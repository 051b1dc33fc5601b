"""What any screen may know of this device's club without loading it, and a clubless device's seasons."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from app.state.collection import StoredValue
from app.state.ui import Ui

MEMBERSHIP, RELEASED_MEMBERSHIP = "club/membership", "shared/club"


@dataclass(frozen=True)
class SeasonStart(StoredValue):
    PREFIX = "season/"
    at: int
    """Unix time, which is also its name."""


@dataclass(frozen=True)
class Placed:
    place: int
    side: tuple[str, ...]
    won: int
    lost: int


@dataclass(frozen=True)
class ClubCard(StoredValue):
    """A cache, so that Home costs the same whatever the club's size."""

    PREFIX = "club/card"

    name: str
    podium: tuple[Placed, ...] = ()
    matches: int = 0
    conflicts: int = 0
    next_at: float | None = None
    """When the club is likely to meet next."""


@dataclass(frozen=True)
class ClubFile:
    """A club that came in a file, until the person has seen what it changes."""

    parcel: object
    was_keeper: bool = False
    """For a backup: of the device that made it."""
    me: str = ""
    since: float | None = None


async def season_starts(ui: Ui) -> list[int]:
    return sorted(start.at for start in (await ui.collection(SeasonStart).all()).values())


async def add_season_starts(ui: Ui, starts: Iterable[int]) -> None:
    for at in starts:
        await ui.collection(SeasonStart).put(str(at), SeasonStart(at))
