"""What a device keeps of its club, beside the players: its seasons, and where its matches are shared."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from app.state.collection import LongText, StoredValue
from app.state.players import PlayerStore
from app.state.ui import Ui
from core import codec
from core.club.players import Players
from core.club.seasons import Starts

ONLY = "club"
"""The name under which a device keeps its one `SharedClub`."""


@dataclass(frozen=True)
class SeasonStart(StoredValue):
    PREFIX = "season/"
    at: int
    """Unix time, which is also its name."""


@dataclass(frozen=True)
class SharedClub(StoredValue):
    PREFIX = "shared/"
    server: LongText
    code: str
    token: str
    name: str
    sender: str
    """Random. It tells this device's matches from another's."""
    since: float = 0
    """Matches that began earlier stay on this device."""
    is_keeper: bool = False
    revoked: bool = False
    sent_settings: str = ""
    """The digest of the names and seasons that the keeper last sent."""


async def season_starts(ui: Ui) -> list[int]:
    return sorted(start.at for start in (await ui.collection(SeasonStart).all()).values())


async def add_season_starts(ui: Ui, starts: Iterable[int]) -> None:
    for at in starts:
        await ui.collection(SeasonStart).put(str(at), SeasonStart(at))


async def take_in_club(ui: Ui, store: PlayerStore, club: dict[str, object]) -> None:
    """Adds the players and seasons of a backup or a shared club, if it has any, to this device's."""
    if club.get("players") is not None:
        theirs = codec.read(Players, club["players"], "players")
        await store.change(lambda players: players.joined_by(theirs))
    if club.get("seasons") is not None:
        await add_season_starts(ui, codec.read(Starts, club["seasons"], "seasons"))
