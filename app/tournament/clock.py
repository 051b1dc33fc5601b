"""Waiting for a time of day, and noticing when the device's clock is set."""

import asyncio
import time
from collections.abc import AsyncIterator

from app.device import visibility
from core.tournament.desk.clock import Jumps

_LOOK_SECONDS = 0.5


async def sleep_until(at: float) -> None:
    while (left := at - time.time()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, 5))  # In short steps: a device's timers stop while it sleeps.


async def clock_jumps() -> AsyncIterator[int]:
    """Each in seconds. A sleep looks like a jump forwards, so one of those counts only while in view."""
    jumps, looked_at = Jumps(time.time, time.monotonic), time.monotonic()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        seconds, may_have_slept = jumps.take(), visibility.was_hidden_since(looked_at)
        looked_at = time.monotonic()
        if seconds < 0 or (seconds and not may_have_slept):
            yield seconds
