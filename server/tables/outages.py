"""Notices when nobody could play: the server was off or asleep, its clock jumped, or its database failed."""

import time
from collections import deque
from collections.abc import Callable

from server.store.database import Notification
from server.store.peers import Peers
from server.tables.state import State
from server.tables.steps import timers

CHECK_SECONDS = 0.5
_LONGEST_GAP_SECONDS = 3
_GAPS_KEPT = 100
_RESUMED = "resumed"


class Outages:
    def __init__(self, peers: Peers, on_end: Callable[[], None]) -> None:
        self._peers, self._on_end = peers, on_end
        self.ended_at = self._checked_at = time.time()
        self._gaps: deque[tuple[float, float]] = deque(maxlen=_GAPS_KEPT)
        """Each sleep or jump forwards: when it ended, and its seconds."""
        peers.subscribe(_RESUMED, lambda _notification, _sender: self._end())
        peers.on_resync(self._on_resync)

    def check(self) -> float:
        """Gives the time, once each table has allowed for any jump in it. Must be called regularly."""
        now = time.time()
        gap, self._checked_at = now - self._checked_at, now
        if gap > _LONGEST_GAP_SECONDS:
            self._gaps.append((now, gap))
        if not 0 <= gap <= _LONGEST_GAP_SECONDS:
            self._end_everywhere()
        return now

    def allowed_for(self, state: State) -> State:
        """The same state, unless it is from before the last outage, or from a clock that was ahead."""
        now = time.time()
        if self.ended_at <= state.changed_at <= now:
            return state
        missed = sum(seconds for ended_at, seconds in self._gaps if ended_at > state.changed_at)
        return timers.resume(state, now if state.changed_at > now else self.ended_at, missed)

    async def _on_resync(self) -> None:
        self._end_everywhere()

    def _end_everywhere(self) -> None:
        """Every server must count from the same time, or another would fire the earlier deadline."""
        self._peers.broadcast(Notification(_RESUMED))
        self._end()

    def _end(self) -> None:
        self.ended_at = time.time()
        self._on_end()
