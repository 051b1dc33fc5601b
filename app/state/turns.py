"""Long work on the one thread that also answers taps."""

import asyncio
import time
from collections.abc import Iterable

# A tap that stores something waits for the thread a dozen times.
_TURN_SECONDS = 0.01


async def in_turns(steps: Iterable[object]) -> None:
    """Runs through the steps, and lets all else go first every few milliseconds."""
    until = time.monotonic() + _TURN_SECONDS
    for _step in steps:
        if time.monotonic() > until:
            await asyncio.sleep(0)
            until = time.monotonic() + _TURN_SECONDS
