"""The tournaments on this device: each desk's copy of the file, and where that tournament runs."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field

from app.device.storage import Storage
from app.state.collection import Collection, LongText, StoredValue
from core.messages import tournament_file
from core.tournament.state import Tournament

FILES = "tournament/"
"""The prefix of each desk's copy of the tournament file."""


@dataclass(frozen=True)
class StoredDesk(StoredValue):
    PREFIX = "desk/"

    name: str = ""
    by: str = ""
    """What the log calls this desk."""
    server: LongText = ""
    code: str = ""
    """Blank if it runs on this device only."""
    left_code: str = ""
    """The code under which it ran, while it carries on without that server."""
    heard_at: float | None = None
    """When the copy was last known to be current."""
    clock_ahead: int = 0
    """The seconds by which this device's clock is ahead of the server's."""
    token: str = ""
    on_ladder: bool | None = None
    """None until the organiser has said, or it has proved to be the club's own."""
    counted: dict[str, str] = field(default_factory=dict)
    """By a record's id, the result that this desk last gave it."""


async def add_desk(storage: Storage, desks: Collection[StoredDesk], state: Tournament) -> str:
    """Store a tournament as a new desk on this device."""
    desk_id = secrets.token_hex(8)
    await storage.swap(FILES + desk_id, None, tournament_file.dumps(state))
    await desks.put(desk_id, StoredDesk(state.settings.name))
    return desk_id
