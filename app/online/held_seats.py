"""The online seats that this device holds, read without loading the online code if there are none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.device.storage import Storage
from app.state.collection import Collections

if TYPE_CHECKING:
    from app.online.stored import StoredSeat

SEAT_PREFIX = "seat/"


async def held_seats(storage: Storage, collections: Collections) -> dict[str, StoredSeat]:
    """By the table's code."""
    if not await storage.keys(SEAT_PREFIX):
        return {}
    from app.online.stored import StoredSeat

    return await collections.of(StoredSeat).all()
