"""A table on this device: people pass it round, and bots fill the other seats."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from random import Random, SystemRandom

from app import routes
from app.state.matches import ChangedElsewhereError, MatchStore, Stored
from app.state.preferences import Preferences
from app.table.session import TableSession
from app.table.slow_work import in_steps
from core import bots
from core.match.dealing import shuffled
from core.match.events import Deal, Event, LayDown, Pass, Play
from core.match.record import Record, Seating
from core.match.seats import SEATS, Seat, per_seat
from core.table.state import Action, Phase, Table, act, table_view, use_shuffle

BOT_PAUSE_SECONDS = {"slow": 1.6, "normal": 0.9, "quick": 0.25}
# Before a bot opens, so that a person can read who starts.
_OPENING_PAUSES = 3
# After each step, so that a save that is under way finishes, and the screen draws.
BETWEEN_STEPS_SECONDS = 0.01


class LocalTable(TableSession):
    def __init__(
        self,
        matches: MatchStore,
        stored: Stored,
        settings: Callable[[], Preferences],
        dealer: Random | None = None,
    ) -> None:
        self._matches, self._settings = matches, settings
        self._dealer = dealer or SystemRandom()
        self._changed = asyncio.Event()
        self._saving = False
        self._looking: Seat | None = None
        self._use(stored)
        self._skip_what_was_seen()

    @property
    def stored(self) -> Stored:
        return self._stored

    async def act(self, action: Action) -> None:
        # A second tap, or one that comes after the curtain fell, is ignored.
        if action.seat is self._looking and action.seat in self._table.awaited:
            await self._step(action)

    async def run(self) -> None:
        """Keep the table going for as long as its screen is up."""
        if self._table.needs_shuffle:
            await self._save(self._table, [])
        while self._table.phase is not Phase.OVER:
            self._changed.clear()
            if not await self._step_by_itself():
                await self._changed.wait()

    def review_route(self) -> str:
        return routes.match(self._stored.record.id, "review", str(self.view.known.games))

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            self._looking = self.curtain
            self._show()

    def cover(self) -> None:
        self._looking = None
        self._show()

    def dismiss(self) -> None:
        super().dismiss()
        self._changed.set()

    async def undo(self) -> None:
        while self._saving:  # noqa: ASYNC110 - a bot's move is being stored, and would make this be ignored
            await asyncio.sleep(0.01)
        if (index := self._own_last_play()) is not None:
            record = replace(self._stored.record, events=self._stored.record.events[:index])
            await self._store(replace(record, seating=self._seating(frozenset(SEATS), None)))

    def follow(self, stored: Stored) -> None:
        """Switch to another tab's moves."""
        if stored.text != self._stored.text and not self._saving:
            self._looking = None
            self._use(stored)

    async def _step_by_itself(self) -> bool:
        """Make a bot's move, or a person's that offers no choice, if one is due."""
        table, record = self._table, self._stored.record
        looking = table.phase is Phase.LOOK
        if self.unseen_result:
            return False
        # Seeded by the position, so that a reload or an Undo meets the same answer.
        random = Random(f"{record.id}/{len(record.events)}/{table.deferred}")
        seat = bots.next_bot(table, self._levels, random)
        action: Action | None = self.needless_answer or self._automatic_pass()
        if seat is None and action is None:
            return False
        pause = BOT_PAUSE_SECONDS.get(self._settings().bot_pace, BOT_PAUSE_SECONDS["normal"])
        opening = table.match.game is not None and not table.match.game.moves
        await asyncio.sleep(0 if looking else pause * _OPENING_PAUSES if opening else pause)
        if seat is not None and (level := self._levels[seat]):
            action = await in_steps(bots.think(level, table_view(table, seat), random))
        if action is not None and self._table is table:
            await self._step(action)
        await asyncio.sleep(BETWEEN_STEPS_SECONDS)
        return True

    def _automatic_pass(self) -> Pass | None:
        if not self._settings().auto_pass or self._table.phase is not Phase.PLAY:
            return None
        first = table_view(self._table, self._table.awaited[0]).actions[0]
        return first if isinstance(first, Pass) else None

    async def _step(self, action: Action) -> None:
        table, event = act(self._table, action)
        await self._save(
            table, [] if event is None else [event], cover=isinstance(action, LayDown | Play | Pass)
        )

    async def _save(self, table: Table, events: list[Event], *, cover: bool = False) -> None:
        while table.needs_shuffle:
            table, event = use_shuffle(table, shuffled(table.match.rules, self._dealer))
            events.append(event)
        seating = self._seating(table.ready, table.deferred)
        await self._store(self._stored.record.extended(*events, seating=seating), cover=cover)

    def _seating(self, ready: frozenset[Seat], deferred: Seat | None) -> Seating:
        return Seating(self._levels, ready, deferred, self._replayed)

    async def _store(self, record: Record, *, cover: bool = False) -> None:
        if self._saving:
            return
        self._saving = True
        if record.proof is not None:  # An online match carried on here: its chain doesn't cover our deals.
            record = replace(record, proof=None)
        try:
            stored = await self._matches.save(record, replacing=self._stored)
        except ChangedElsewhereError:
            latest = await self._matches.load(record.id)
            if not isinstance(latest, Stored):
                raise
            stored, cover = latest, True
        finally:
            self._saving = False
        if cover:
            self._looking = None
        self._use(stored)

    def _use(self, stored: Stored) -> None:
        seating = stored.record.seating or Seating()
        self._stored, self._replayed = stored, seating.replayed
        self._table = Table(stored.record.match, seating.ready, seating.deferred)
        # A level from a later version is played by the strongest one here.
        self._levels = per_seat(
            lambda s: b if (b := seating.bots[s]) in (None, *bots.LEVELS) else bots.LEVELS[-1]
        )
        self.match_id, self.teams = stored.record.id, stored.record.teams
        self.bots = frozenset(seat for seat in SEATS if self._levels[seat])
        self._show()
        self._changed.set()

    def _show(self) -> None:
        people = [seat for seat in SEATS if self._levels[seat] is None]
        due = None if self._automatic_pass() else self._person_due(people)
        if len(people) == 1:
            self.own_seat = self._looking = people[0]
            self.is_alone = True
        elif self._looking not in self._table.awaited:
            self._looking = None
        self.curtain = due if self._looking is None else None
        candidates = (self._looking, due, getattr(self, "facing", None), *people, Seat.SOUTH)
        self.facing = next(seat for seat in candidates if seat is not None)
        self.can_undo = self._own_last_play() is not None
        self._present(table_view(self._table, self._looking))

    def _person_due(self, people: list[Seat]) -> Seat | None:
        """The device goes round once after a deal, and reaches the starting team last."""
        game = self._table.match.game
        awaited = [seat for seat in self._table.awaited if seat in people]
        return min(awaited, key=lambda seat: seat.team is game.starter) if game and awaited else None

    def _own_last_play(self) -> int | None:
        """Only in the game in hand, after which every hand is shown, and only since a replay's start."""
        if self._table.match.game is not None:
            for index in reversed(range(max(0, self._replayed), len(events := self._stored.record.events))):
                if isinstance(event := events[index], Deal):
                    break
                if isinstance(event, Play) and event.seat is self.own_seat:
                    return index
        return None
