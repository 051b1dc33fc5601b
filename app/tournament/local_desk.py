"""A tournament run wholly on this device."""

from __future__ import annotations

import asyncio
from functools import cached_property

from app.state.matches import ChangedElsewhereError
from app.tournament.desk import FILES, Desk
from core.formats import tournament_json
from core.tournament.events import Event
from core.tournament.transition import apply


class LocalDesk(Desk):
    async def change(self, event: Event) -> None:
        async with self._lock:
            if not await self._save_file(apply(self.state, event)):
                await self.reload()
                raise ChangedElsewhereError

    async def reload(self) -> None:
        text = await self._app.storage.get(FILES + self.id)
        if text is not None and text != self._text:
            self._text, self.state = text, tournament_json.loads(text)

    @cached_property
    def _lock(self) -> asyncio.Lock:
        return asyncio.Lock()
