"""A table on a server, which deals the tiles and decides each change."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
from dataclasses import replace
from typing import Any

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id
from app.online import seats
from app.online.seen_deals import SeenDeals, Verdict
from app.online.stored import StoredSeat
from app.online.wording import reactions
from app.state.app import App
from app.table.session import TableSession
from app.texts import _
from core.events import Pass
from core.formats.public_table_json import read_public_table, write_action
from core.public_table import PublicTable
from core.record import Pair
from core.seats import SEATS, Seat, per_team
from core.table import Action, Phase

_AUTO_PASS_SECONDS = 0.9


class RemoteTable(TableSession):
    def __init__(self, app: App, server: Server, public: PublicTable, seat: StoredSeat | None) -> None:
        """With no `seat` it is a spectator's."""
        self._app, self.server, self.token = app, server, seat.token if seat else ""
        self._seen_deals = dict(seat.matches) if seat else {}
        self._tasks: set[asyncio.Task[bool]] = set()
        self._busy: set[str] = set()
        self._fresh_stream = True
        self.match_id = public.match_id
        self._verdict: tuple[object, Verdict] | None = None
        self.public = public
        self.trouble = ""
        """Why the server can't be used now."""
        self.unseated = False
        self.present: frozenset[Seat] = frozenset(SEATS)
        self.is_spectator = not self.token
        self._show(public)
        self._skip_what_was_seen()

    @property
    def seconds_left(self) -> float | None:
        """By the server's clock, whatever this device's says."""
        if self.public.deadline is None:
            return None
        return max(0, self.public.deadline - self.public.now - (time.monotonic() - self._received_at))

    @property
    def stood_in(self) -> bool:
        player = None if self.own_seat is None else self.public.players[self.own_seat]
        return player is not None and player.stood_in

    def review_route(self) -> str:
        return routes.same_code(
            self._app.navigator.route, "review", self.match_id, str(self.view.known.games)
        )

    def seat_note(self, seat: Seat) -> str:
        player = self.public.players[seat]
        if player is None or player.bot:
            return ""
        return _("bot playing") if player.stood_in else "" if seat in self.present else _("away")

    @property
    def deal_failed(self) -> bool:
        return self._verdict is not None and self._verdict[1] is Verdict.FAILED

    def deal_note(self) -> str:
        match self._verdict and self._verdict[1]:
            case Verdict.VERIFIED:
                return _("Deal verified")
            case Verdict.WITHOUT_OUR_VALUE:
                return _("The deal matches the server’s proof, but this device added no randomness to it.")
            case Verdict.FAILED:
                return _("Warning: this deal doesn’t match the server’s proof.")
        return ""

    async def run(self) -> None:
        def dropped(trouble: UnreachableError) -> None:
            self._fresh_stream = True
            self._note_trouble(trouble)

        try:
            await self.server.follow(f"tables/{self.public.code}/events", self.token, self._on_event, dropped)
        except RefusedError:
            self.unseated = True
            with contextlib.suppress(UnreachableError):
                await seats.give_up_seat(self._app, self.public.code)
        finally:
            for task in self._tasks:
                task.cancel()

    async def act(self, action: Action) -> None:
        if "move" not in self._busy and self.public.match_id == self.match_id:
            await self._start("move", self.send(**write_action(action)))

    async def send(self, **action: object) -> None:
        """Post an action until it is answered. One made on an old view is refused, and the player told."""
        body = {"id": new_id(), "version": self.public.version, "action": action}
        path = f"tables/{self.public.code}/actions"
        try:
            view = await self.server.retry_request("POST", path, body, self.token, self._note_trouble)
        except RefusedError as refusal:
            if "view" not in refusal.body:
                raise
            view = refusal.body["view"]
            self._app.prompts.notify_briefly(_("The table changed before that arrived. Look again."))
        finally:
            if not self._fresh_stream:
                self.trouble = ""
        if action["type"] != "leave":
            await self._receive(read_public_table(view))

    async def react(self, reaction: str) -> None:
        await self.server.call(
            "POST", f"tables/{self.public.code}/reactions", {"reaction": reaction}, self.token
        )

    def dismiss(self) -> None:
        super().dismiss()
        self._show(self.public)
        self._answer_if_needless()

    def _answer_if_needless(self) -> None:
        if (answer := self.needless_answer) and not (self.unseen_result or self.stood_in):
            self._start(f"ready {len(self.public.proof.links)}", self.send(**write_action(answer)))

    def _note_trouble(self, trouble: UnreachableError) -> None:
        self.trouble = trouble.while_retrying() or _("Reconnecting… Nothing is lost.")

    async def _on_event(self, name: str, data: Any) -> None:
        if name == "presence":
            self.present = frozenset(SEATS[seat] for seat in data["present"])
        elif name == "reaction" and (player := self.public.players[data["seat"]]):
            self._app.prompts.notify_briefly(f"{player.name}: {reactions().get(data['reaction'], '…')}")
        elif not name:
            returning, self._fresh_stream, self.trouble = self._fresh_stream, False, ""
            await self._receive(read_public_table(data), even_older=returning)
            if returning and self.stood_in:
                self._start("back", self.send(type="back"))

    async def _receive(self, public: PublicTable, *, even_older: bool = False) -> None:
        """The reply to a move and the stream can cross. A new stream's first view is always current."""
        is_old = public.version < self.public.version or replace(public, now=self.public.now) == self.public
        if is_old and not even_older:
            return
        self.public = public
        if self.token and not public.expired:
            await self._note_deals(public)
        self._show(self.public)
        self._answer_if_needless()
        if (
            public.table.actions
            and isinstance(public.table.actions[0], Pass)
            and self._app.preferences.now.auto_pass
        ):
            self._start(f"pass {public.version}", self._pass_soon(public))
        for match_id in self._seen_deals:
            if match_id != public.match_id or public.table.phase is Phase.OVER or public.expired:
                self._start(f"record {match_id}", self._fetch_finished_match(match_id), again=False)

    def _show(self, public: PublicTable) -> None:
        self._received_at = time.monotonic()
        if public.match_id != self.match_id:
            if self.unseen_result and not self.is_spectator:
                return  # The last count stays up through a rematch, until it is dismissed.
            self.match_id, self.results_seen, self._verdict = public.match_id, 0, None
        names = [player.name if player else "" for player in public.players]
        self.teams = per_team(
            lambda team: Pair((names[team], names[team + 2]), public.fixture[team] if public.fixture else "")
        )
        self.own_seat = public.table.known.seat
        self.bots = frozenset(seat for seat in SEATS if (player := public.players[seat]) and player.bot)
        self.is_alone = sum(not player.bot for player in public.players if player) == 1
        self.facing = Seat.SOUTH if self.own_seat is None else self.own_seat
        if self.is_spectator and public.table.known.moves:  # Nobody is there to tap a TV.
            self.results_seen = public.table.known.games
        self._present(public.table)

    async def _note_deals(self, public: PublicTable) -> None:
        in_lobby, before = public.table.phase is Phase.LOBBY, self._seen_deals.get(public.match_id)
        seen = (
            before or SeenDeals(public.proof.chain_end, secrets.token_hex(32) if in_lobby else "")
        ).updated_from(public)
        if public.table.known.games and (self._verdict is None or self._verdict[0] != public.proof):
            self._verdict = public.proof, seen.judge(public)
        if seen != before:
            self._seen_deals[public.match_id] = seen
            await self._app.collection(StoredSeat).change(
                public.code, lambda seat: seat.with_match(public.match_id, seen)
            )
        if in_lobby and not seen.accepted:
            self._start(f"random {public.match_id}", self._add_randomness(seen), again=False)

    async def _add_randomness(self, seen: SeenDeals) -> None:
        with contextlib.suppress(RefusedError):  # The match began first, or our other device gave one.
            await self.send(type="random", value=seen.value, chain_end=seen.chain_end)

    async def _pass_soon(self, public: PublicTable) -> None:
        await asyncio.sleep(_AUTO_PASS_SECONDS)
        if self.public is public and not self.stood_in:
            await self.act(public.table.actions[0])

    async def _fetch_finished_match(self, match_id: str) -> None:
        while True:
            with contextlib.suppress(UnreachableError):
                await seats.fetch_finished_match(
                    self._app, self.server, self.public.code, match_id, even_unfinished=self.public.expired
                )
                return
            await asyncio.sleep(2)

    def _start(self, name: str, work: Any, *, again: bool = True) -> asyncio.Future[bool]:
        """Run something beside the stream, one of each name at a time, until the table is left."""
        if name in self._busy:
            work.close()
            return asyncio.ensure_future(asyncio.sleep(0, False))
        self._busy.add(name)
        task = self._app.run(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if again:
            task.add_done_callback(lambda _task: self._busy.discard(name))
        return task
