"""The online seats that this device holds, read without loading the online code if there are none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.state.app import App

if TYPE_CHECKING:
    from app.online.stored import StoredSeat

SEAT_PREFIX = "seat/"


async def held_seats(app: App) -> dict[str, StoredSeat]:
    """By the table's code."""
    if not await app.storage.keys(SEAT_PREFIX):
        return {}
    from app.online.stored import StoredSeat

    return await app.collection(StoredSeat).all()
