"""A tournament on a server. The device keeps a current copy, in case the server is lost."""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace
from typing import Any

from app.client.errors import DiskFullError, RefusedError, UnreachableError
from app.client.server import Server, new_id
from app.state.desks import FILES, StoredDesk, add_desk
from app.state.ui import Ui
from app.texts import _
from app.tournament.base_desk import Desk
from app.tournament.job import TournamentJob
from core import codec
from core.messages.common import Created
from core.messages.tournament_file import TournamentFile
from core.messages.tournament_state import PublicMatch, PublicTournament
from core.messages.tournaments import AddEvent, ImportTournament, NewKey
from core.tournament.desk.clock import LEAST_JUMP, with_clock_set
from core.tournament.desk.transition import apply, extended
from core.tournament.events import ClearResult, ClockSet, Event, SetResult
from core.tournament.state import Tournament
from core.tournament.views import Stage

_RETRY_SECONDS = 20


class RemoteDesk(Desk):
    def __init__(self, job: TournamentJob, desk_id: str, stored: StoredDesk, text: str | None) -> None:
        super().__init__(job, desk_id, stored, text)
        self.server, self.code = Server.of(stored), stored.code
        self.trouble = ""
        """Why the server can't be used now."""
        self.online: dict[str, str] = {}
        """The code that watches each match's online table."""
        self.heard_at = stored.heard_at or (self.state.log[-1].event.at if self.state.log else 0)
        self._last_failure = UnreachableError()
        self._key_path = f"tournaments/{self.code}/key"
        self._syncing = asyncio.Lock()
        self._fresh_stream = True

    async def call(self, method: str, path: str, body: object = None) -> Any:
        return await self.server.call(method, f"tournaments/{self.code}/{path}", body, self.stored.token)

    async def change(self, event: Event) -> None:
        apply(self.state, event)  # The same refusal as the server's, but in the organiser's language.
        if self.trouble:
            raise self._last_failure
        await self._finish_replacing_key()
        # A result, or a forced change, was agreed to for the matches shown, so it holds for that state only.
        as_shown = event.force or isinstance(event, SetResult | ClearResult)
        body = codec.write(AddEvent(new_id(), event, len(self.state.log) if as_shown else None))
        path, failures = f"tournaments/{self.code}/changes", [UnreachableError()]

        def failed(failure: UnreachableError) -> None:
            if isinstance(failure, DiskFullError):  # Waiting won't mend it.
                raise failure
            failures.append(failure)

        try:
            async with asyncio.timeout(_RETRY_SECONDS):
                await self.server.retry_request("POST", path, body, self.stored.token, failed)
        except TimeoutError:
            raise failures[-1] from None
        finally:
            with contextlib.suppress(UnreachableError, RefusedError):
                await self._sync()

    async def note_clock_jump(self, seconds: int) -> None:
        await self._set_clock_ahead(self.stored.clock_ahead + seconds)

    async def _set_clock_ahead(self, seconds: int) -> None:
        if abs(seconds - self.stored.clock_ahead) >= LEAST_JUMP:
            await self._store(lambda stored: replace(stored, clock_ahead=seconds))
            self._show(self._copy)

    async def leave_server(self) -> None:
        """From here on this device's clock stamps the events."""
        async with self._syncing:
            if ahead := self.stored.clock_ahead:
                await self._save_file(with_clock_set(self._copy, ClockSet(ahead, **self.stamp())))
            await self._store(lambda stored: replace(stored, code="", left_code=self.code, clock_ahead=0))

    async def run(self) -> None:
        def dropped(failure: UnreachableError) -> None:
            self._fresh_stream, self._last_failure = True, failure
            self.trouble = failure.while_retrying() or _("The server is out of reach. Reconnecting…")

        try:
            await self.server.follow(
                f"tournaments/{self.code}/events", self.stored.token, self._on_event, dropped
            )
        except RefusedError:
            self.trouble = _("The server no longer knows this tournament, or this device’s key.")

    async def delete_from_server(self) -> None:
        await self._finish_replacing_key()
        try:
            await self.server.call("DELETE", f"tournaments/{self.code}", token=self.stored.token)
        except RefusedError as refusal:
            # It is already gone if another desk deleted it, or the reply to an earlier try was lost.
            if refusal.body["error"] != "unknown_code":
                raise

    async def replace_key(self) -> None:
        # Once the request has arrived, repeating it is the only way to the new key, so it never lapses.
        asking = self._job.outbox.asking(self.server, self._key_path, token=self.stored.token, lasts=None)
        async with asking as reply:
            await self._store(lambda stored: replace(stored, token=codec.read(NewKey, reply).token))

    async def _finish_replacing_key(self) -> None:
        if await self._job.outbox.has_asked(self.server, self._key_path):
            await self.replace_key()

    async def _on_event(self, name: str, data: Any) -> None:
        if name:
            return
        public = codec.read(PublicTournament, data)
        await self._set_clock_ahead(round(time.time() - public.now))
        await self._finish_replacing_key()
        if self._fresh_stream or public.version != len(self.state.log):
            await self._sync(whole=self._fresh_stream)
        self.heard_at = time.time()
        self._fresh_stream, self.trouble = False, ""
        self.online = {match.id: match.online for match in public.matches if match.online}
        self.live = tuple((match.id, note) for match in public.matches if (note := _live_note(match)))

    async def _sync(self, *, whole: bool = False) -> None:
        async with self._syncing:
            since = 0 if whole else len(self.state.log)
            file = codec.read(TournamentFile, await self.call("GET", f"file?since={since}"))
            events, state = file.events, self._copy
            if whole and events[: len(state.log)] == state.events and state.id == file.id:
                events = events[len(state.log) :]
            elif whole:
                if state.log:  # The server was put back to an older state; what this device knew is kept.
                    await add_desk(self._job.storage, self._job.collection(StoredDesk), state)
                    self._job.prompts.notify_briefly(
                        _("The server’s history differs. This device’s copy was kept apart.")
                    )
                state = Tournament(file.id)
            if events:
                state = extended(state, events)
                while not await self._save_file(state):
                    self._text = await self._job.storage.get(FILES + self.id)
            self.heard_at = time.time()
            await self._store(lambda stored: replace(stored, heard_at=self.heard_at))


def _live_note(match: PublicMatch) -> str:
    notes = [" – ".join(map(str, match.live))] if match.live else []
    if match.online and match.state is not Stage.DONE:
        notes.append(_("online: watch with {code}").format(code=match.online))
    return " · ".join(notes)


async def put_on_server(ui: Ui, server: Server, desk_id: str, state: Tournament) -> None:
    body, about = codec.write(ImportTournament(TournamentFile.of(state))), f"{desk_id} {len(state.log)}"
    async with ui.outbox.asking(server, "tournaments/import", body, about=about) as reply:
        created = codec.read(Created, reply)
        await ui.collection(StoredDesk).edit(
            desk_id,
            lambda now: replace(
                now or StoredDesk(state.settings.name),
                server=server.stored_as,
                code=created.code,
                token=created.token,
                left_code="",
            ),
        )
