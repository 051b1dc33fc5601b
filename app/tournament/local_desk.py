"""A tournament run wholly on this device: from the start, or until its server is back."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.state.desks import FILES, StoredDesk
from app.state.matches import ChangedElsewhereError
from app.texts import _, ngettext
from app.tournament.base_desk import Desk
from app.tournament.job import TournamentJob
from core import codec
from core.messages import tournament_file
from core.messages.tournament_file import TournamentFile
from core.messages.tournaments import CopyMerged, MergeCopy
from core.tournament.desk.clock import with_clock_set
from core.tournament.desk.transition import apply, with_pairing
from core.tournament.events import ClockSet, Event

_LOOK_SECONDS = 4
_SHOW_SECONDS = 0.05


class LocalDesk(Desk):
    def __init__(self, job: TournamentJob, desk_id: str, stored: StoredDesk, text: str | None) -> None:
        super().__init__(job, desk_id, stored, text)
        self.refusal = ""
        """Why the server that it left won't take it back."""
        self._lock = asyncio.Lock()

    async def change(self, event: Event) -> None:
        async with self._lock:
            if self.stored.code or not await self._save_file(apply(self.state, event)):
                await self.reload()
                raise ChangedElsewhereError
        await self.pair()

    async def pair(self) -> None:
        """Pairs the round that is due, if one is. The result before it is stored and shown first."""
        async with self._lock:
            while self.state.needs_pairing and not self.stored.code:
                await asyncio.sleep(_SHOW_SECONDS)
                if (
                    not await self._save_file(with_pairing(self.state, time.time()))
                    and not await self.reload()
                ):
                    return

    async def note_clock_jump(self, seconds: int) -> None:
        jump = ClockSet(seconds, **self.stamp())
        async with self._lock:
            while (after := with_clock_set(self.state, jump)) is not self.state:
                if not await self._save_file(after) and not await self.reload():
                    return

    async def reload(self) -> bool:
        """Whether another tab has changed it."""
        text = await self._job.storage.get(FILES + self.id)
        if text is None or text == self._text:
            return False
        self._text = text
        self._show(tournament_file.loads(text))
        return True

    async def rejoin_when_back(self) -> None:
        """Cards report to the server again as soon as it is back, so the desk mustn't wait to be asked."""
        server = Server.of(self.stored)
        while self.stored.left_code:
            try:
                # Asked first, since a request that hangs while rejoining would hold up the desk.
                path = f"tournaments/{self.stored.left_code}/file?since={len(self.state.log)}"
                await server.call("GET", path, token=self.stored.token)
                if self._job.prompts.question is None:
                    return await self.rejoin(server)
            except (UnreachableError, ChangedElsewhereError):
                pass
            except RefusedError as refusal:
                if not refusal.may_pass:
                    self.refusal = refusal.explain()
                    return None
            await asyncio.sleep(_LOOK_SECONDS)
        return None

    async def rejoin(self, server: Server) -> None:
        """Merges this copy into the tournament that it left. It is safe to repeat, wherever it stops."""
        async with self._lock:
            if not (code := self.stored.left_code):
                return
            body = codec.write(MergeCopy(TournamentFile.of(self.state), self.stamp()["by"]))
            reply = await server.call("POST", f"tournaments/{code}/rejoin", body, self.stored.token)
            file = await server.call("GET", f"tournaments/{code}/file", token=self.stored.token)
            if not await self._save_file(codec.read(TournamentFile, file).replay()):
                await self.reload()
                raise ChangedElsewhereError
            self._job.prompts.notify_briefly(_rejoined(codec.read(CopyMerged, reply).waiting))
            await self._store(
                lambda stored: replace(stored, server=server.stored_as, code=code, left_code="")
            )


def _rejoined(waiting: int) -> str:
    if not waiting:
        return _("Back on the server, with the same code and cards.")
    return ngettext(
        "Back on the server. {n} entry needs you.", "Back on the server. {n} entries need you.", waiting
    )
