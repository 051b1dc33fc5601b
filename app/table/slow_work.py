"""Long thinking on the screen's own thread, which is the only one that a browser gives Python."""

from __future__ import annotations

import asyncio
from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")


async def in_steps(work: Generator[None, None, T]) -> T:
    """Taps are answered each time that the work pauses."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        await asyncio.sleep(0)
