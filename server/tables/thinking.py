"""The one place where the server's bots think. Only a view goes in, and only an action comes out."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random

from core.bots import choose
from core.table.state import Action, TableView

# A move is a few milliseconds of pure Python, so more threads would only take turns from the event loop.
# The queue is bounded too: a table waits for one move at a time.
_POOL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bot")
_RANDOM = Random()


async def think(level: str, view: TableView) -> Action:
    return await asyncio.get_running_loop().run_in_executor(_POOL, choose, level, view, _RANDOM)
