"""Waiting for a time of day."""

import asyncio
import time


async def sleep_until(at: float) -> None:
    while (left := at - time.time()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, 5))  # In short steps: a device's timers stop while it sleeps.
