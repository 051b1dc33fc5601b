"""A table on a server, which deals the tiles and decides each change."""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace
from typing import Any

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id, pauses
from app.online import seats
from app.online.job import OnlineJob
from app.online.seen_deals import SeenDeals, Verdict
from app.online.stored import StoredSeat
from app.online.table.deal_check import DealCheck
from app.online.table.wording import reaction_notice
from app.table.session import TableSession
from app.texts import _
from core import codec
from core.match.events import Pass
from core.match.record import paired
from core.match.seats import SEATS, Seat
from core.messages import table_actions as actions
from core.messages.public_table import PublicTable
from core.messages.tables import Act, Present, React, Reaction
from core.table.public import NUDGE
from core.table.state import Action, Phase, Table, table_view

_AUTO_PASS_SECONDS = 0.9
_LAST_COUNT_SECONDS = 10


class RemoteTable(TableSession):
    def __init__(self, job: OnlineJob, server: Server, public: PublicTable, seat: StoredSeat | None) -> None:
        """With no `seat` it is a spectator's."""
        self._job, self.server, self.token = job, server, seat.token if seat else ""
        self._deals = DealCheck(job.collection(StoredSeat), seat) if seat else None
        self._tasks: set[asyncio.Task[bool]] = set()
        self._busy: set[str] = set()
        self._fresh_stream = True
        self.match_id = public.match_id
        self.public, self._received_at = public, time.monotonic()
        self.verdict: Verdict | None = None
        self.alerts = 0
        """Rises each time that the player should be called to the table."""
        self.trouble = ""
        """Why the server can't be used now."""
        self.unseated = False
        self.present: frozenset[Seat] = frozenset(SEATS)
        self.is_spectator = not self.token
        self._show(public)
        self._skip_what_was_seen()
        if seat and seat.shown and public.phase is Phase.LOBBY:
            self.match_id = seat.shown

    @property
    def seconds_left(self) -> float | None:
        """By the server's clock, whatever this device's says."""
        if self.public.deadline is None:
            return None
        return max(0, self.public.deadline - self.public.now - (time.monotonic() - self._received_at))

    def review_route(self) -> str:
        return routes.same_code(
            self._job.navigator.route, "review", self.match_id, str(self.view.known.games)
        )

    def seat_note(self, seat: Seat) -> str:
        player = self.public.players[seat]
        if player is None or player.bot:
            return ""
        return _("bot playing") if player.stood_in else "" if seat in self.present else _("away")

    async def run(self) -> None:
        def dropped(trouble: UnreachableError) -> None:
            self._fresh_stream = True
            self._note_trouble(trouble)

        try:
            await self.server.follow(f"tables/{self.public.code}/events", self.token, self._on_event, dropped)
        except RefusedError:
            self.unseated = True
            with contextlib.suppress(UnreachableError):
                await seats.give_up_seat(self._job, self.public.code)
        finally:
            for task in self._tasks:
                task.cancel()

    async def act(self, action: Action) -> None:
        if "move" not in self._busy and self.public.match_id == self.match_id:
            await self._start("move", self.send(actions.without_seat(action)))

    async def send(self, action: actions.Action) -> None:
        """Post an action until it is answered. One made on an old view is refused, and the player told."""
        body = codec.write(Act(new_id(), action, self.public.version))
        path = f"tables/{self.public.code}/actions"
        try:
            view = await self.server.retry_request("POST", path, body, self.token, self._note_trouble)
        except RefusedError as refusal:
            if "view" not in refusal.body:
                raise
            view = refusal.body["view"]
            self._job.prompts.notify_briefly(_("The table changed before that arrived. Look again."))
        finally:
            if not self._fresh_stream:
                self.trouble = ""
        await self._receive(codec.read(PublicTable, view))

    async def react(self, reaction: str) -> None:
        await self.server.call(
            "POST", f"tables/{self.public.code}/reactions", codec.write(React(reaction)), self.token
        )

    async def rematch(self) -> None:
        if self.public.match_id == self.match_id:
            await self.send(actions.Rematch())
        await self.leave_result()

    async def leave_result(self) -> None:
        """Go on to the table's next match."""
        self.match_id, self.results_seen = self.public.match_id, 0
        self._show(self.public)
        await self._note_deals(self.public)

    def dismiss(self) -> None:
        super().dismiss()
        self._answer_if_needless()

    def _answer_if_needless(self) -> None:
        if (answer := self.needless_answer) and not (self.unseen_result or self.public.stood_in):
            self._start(f"ready {len(self.public.proof.links)}", self.send(actions.without_seat(answer)))

    def _note_trouble(self, trouble: UnreachableError) -> None:
        self.trouble = trouble.while_retrying() or _("Reconnecting… Nothing is lost.")

    async def _on_event(self, name: str, data: Any) -> None:
        if name == "presence":
            self.present = codec.read(Present, data).present
        elif name == "reaction":
            self._tell_of(codec.read(Reaction, data))
        elif not name:
            returning, self._fresh_stream, self.trouble = self._fresh_stream, False, ""
            await self._receive(codec.read(PublicTable, data), even_older=returning)

    def _tell_of(self, sent: Reaction) -> None:
        if player := self.public.players[sent.seat]:
            nudged = sent.reaction == NUDGE and self.public.is_awaited
            self.alerts += nudged
            self._job.prompts.notify_briefly(reaction_notice(player.name, sent.reaction, nudged=nudged))

    async def _receive(self, public: PublicTable, *, even_older: bool = False) -> None:
        """The reply to a move and the stream can cross. A new stream's first view is always current."""
        is_old = public.version < self.public.version or replace(public, now=self.public.now) == self.public
        if is_old and not even_older:
            return
        self.alerts += public.needs_player_since(self.public)
        self.public, self._received_at = public, time.monotonic()
        await self._note_deals(public)
        if public.match_id != self.match_id:
            await self._keep_result()
        self._show(self.public)
        self._answer_if_needless()
        if public.is_awaited and isinstance(public.table.actions[0], Pass):
            self._start(f"pass {public.version}", self._pass_soon(public))
        if self.is_spectator and self.view.phase is Phase.OVER:
            self._start(f"winner {self.match_id}", self._show_winner_soon(), again=False)
        for match_id in self._deals.unfetched if self._deals else ():
            if match_id != public.match_id or public.phase is Phase.OVER:
                self._start(f"record {match_id}", self._fetch_finished_match(match_id), again=False)
        if self.token and public.expired:
            self._job.run_alone("catch up", lambda: seats.catch_up(self._job))

    async def _keep_result(self) -> None:
        """Through a rematch: a player keeps it until they leave it, and a TV until the first deal."""
        if self.is_spectator and self.public.phase is not Phase.LOBBY:
            await self.leave_result()
        elif self.view.phase is not Phase.OVER:  # This device missed the end, or has been reopened.
            try:
                record = await seats.fetch_record(self.server, self.public.code, self.match_id)
            except RefusedError:
                await self.leave_result()
                return
            if self._deals:
                self._deals.judge_earlier(record)
            self.teams, self.results_seen = record.teams, len(record.match.finished)
            self._present(table_view(Table(record.match), self.own_seat))

    def _show(self, public: PublicTable) -> None:
        self.verdict = self._deals.verdict_on(self.match_id) if self._deals else None
        if public.match_id != self.match_id:
            return
        names = public.names or [player.name if player else "" for player in public.players]
        self.teams = paired(names, public.fixture)
        self.own_seat = public.seat
        self.bots = frozenset(seat for seat in SEATS if (player := public.players[seat]) and player.bot)
        self.is_alone = sum(not player.bot for player in public.players if player) == 1
        self.facing = Seat.SOUTH if self.own_seat is None else self.own_seat
        if self.is_spectator and public.moves:  # Nobody is there to tap a TV.
            self.results_seen = public.games
        self._present(public.table)

    async def _show_winner_soon(self) -> None:
        await asyncio.sleep(_LAST_COUNT_SECONDS)
        if self.view.phase is Phase.OVER:
            self.dismiss()

    async def _note_deals(self, public: PublicTable) -> None:
        if self._deals and not public.expired:
            seen = await self._deals.note(public, self.match_id)
            if public.phase is Phase.LOBBY and not seen.accepted:
                self._start(f"random {public.match_id}", self._add_randomness(seen), again=False)

    async def _add_randomness(self, seen: SeenDeals) -> None:
        with contextlib.suppress(RefusedError):  # The match began first, or our other device gave one.
            await self.send(actions.AddRandomness(seen.value, seen.chain_end))

    async def _pass_soon(self, public: PublicTable) -> None:
        await asyncio.sleep(_AUTO_PASS_SECONDS)
        # A pass would tell the others that a phone in a pocket is at the table.
        if (
            self._job.preferences.now.auto_pass
            and self.public.turn == public.turn
            and not (self.public.stood_in or self.public.is_doubted)
        ):
            await self.act(public.table.actions[0])

    async def _fetch_finished_match(self, match_id: str) -> None:
        for pause in pauses():
            with contextlib.suppress(UnreachableError):
                await seats.fetch_finished_match(self._job, self.server, self.public.code, match_id)
                return
            await asyncio.sleep(pause)

    def _start(self, name: str, work: Any, *, again: bool = True) -> asyncio.Future[bool]:
        """Run something beside the stream, one of each name at a time, until the table is left."""
        if name in self._busy:
            work.close()
            return asyncio.ensure_future(asyncio.sleep(0, False))
        self._busy.add(name)
        task = self._job.run(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if again:
            task.add_done_callback(lambda _task: self._busy.discard(name))
        return task
