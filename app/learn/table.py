"""The lesson's table. It runs on the real rules, and all that it stores is how far the learner has come."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace

from app.learn.script import LEARNER, STEPS, Step
from app.state.collection import Collection, StoredValue
from app.table.session import TableSession
from app.texts import _
from app.wording.names import BOT_NAMES
from core.match.events import Deal, Pass, Play, Start
from core.match.record import paired
from core.match.seats import SEATS
from core.match.state import Match, apply
from core.table.state import Action, Table, act, table_view

NAME = "first"
PAUSE_SECONDS, READING_PAUSE_SECONDS = 0.9, 1.7


@dataclass(frozen=True)
class LessonProgress(StoredValue):
    PREFIX = "lesson/"

    steps: int = 0


class LessonTable(TableSession):
    def __init__(self, progress: Collection[LessonProgress], steps_done: int) -> None:
        self._progress, self._changed = progress, asyncio.Event()
        self._table, self._done = Table(apply(Match(), Start(LEARNER.team))), 0
        self.match_id, self.teams = "lesson", paired(("Alex", *BOT_NAMES[1:]))
        self.facing = self.own_seat = LEARNER
        self.bots = frozenset(SEATS) - {LEARNER}
        for step in STEPS[: max(1, steps_done)]:
            self._take(step.does)

    @property
    def is_finished(self) -> bool:
        return self._done == len(STEPS)

    async def act(self, action: Action) -> None:
        wanted = self._step.does
        if isinstance(action, Play) and isinstance(wanted, Play) and wanted.seat is LEARNER:
            if (action.tile, action.on) != (wanted.tile, wanted.on):
                self.guidance = _("That fits too, but this time play the {tile}.").format(tile=wanted.tile)
                return
        elif action != wanted:
            return
        self._take(action)

    def dismiss(self) -> None:
        if self.unseen_result and self._step.does is None:
            self._take(None)

    def review_route(self) -> str:
        return ""

    async def run(self) -> None:
        """Makes the others' moves, and keeps the learner's place."""
        while True:
            self._changed.clear()
            step = self._step
            await self._progress.put(NAME, LessonProgress(self._done))
            if step.does is None or getattr(step.does, "seat", None) is LEARNER:
                await self._changed.wait()
                continue
            if isinstance(step.does, Play | Pass):
                await asyncio.sleep(READING_PAUSE_SECONDS if step.says else PAUSE_SECONDS)
            self._take(step.does)

    @property
    def _step(self) -> Step:
        return Step(None) if self.is_finished else STEPS[self._done]

    def _take(self, does: Deal | Action | None) -> None:
        if isinstance(does, Deal):
            self._table = Table(apply(self._table.match, does))
            self.results_seen = len(self._table.match.finished)
        elif does is not None:
            self._table = act(self._table, does)[0]
        self._done += 1
        self.guidance = self._step.says and _(self._step.says)
        view = table_view(self._table, LEARNER)
        # The learner is offered only the kind of move that is due: no "You open, partner".
        is_due = getattr(self._step.does, "seat", None) is LEARNER
        offered = tuple(each for each in view.actions if is_due and type(each) is type(self._step.does))
        self._present(replace(view, actions=offered))
        self._changed.set()
