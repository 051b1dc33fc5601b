"""All that the host's page shows and acts on."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from server.host.access import Access
from server.host.games import Games
from server.host.visitors import Visitors


@dataclass(frozen=True)
class Host:
    key: str = field(repr=False)
    access: Access
    visitors: Visitors
    games: Games
    stop: Callable[[], None]
    database_work: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held for a backup or a restore."""
