"""A table in this process's memory: a copy of its stored state, and the streams that follow it."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core import codec
from core.match.seats import Seat
from core.messages.tables import Present, Reaction
from server.api.limits import STREAMS_PER_TOKEN
from server.api.replies import encode
from server.api.streams import Signal, event
from server.tables.seating_codes import under_code
from server.tables.state import Moment, Setup, State
from server.tables.steps.lobby import leaders_of
from server.tables.view_cache import ViewCache

_REACTIONS_KEPT = 8
# Enough of a token's fingerprint to tell the people of one table apart.
_PREFIX = slice(12)


class LiveTable:
    def __init__(self, state: State) -> None:
        self.state = state
        self.lock = asyncio.Lock()
        self.timer_handle: asyncio.TimerHandle | None = None
        self.used_at = time.monotonic()
        self.feeds: dict[TableFeed, Signal] = {}
        self.present: frozenset[Seat] = frozenset()
        self.presence_changed_at = time.monotonic()
        self.leaders = leaders_of(state, self.present)
        self.elsewhere: set[str] = set()
        """Like `here`, for the other servers."""
        self.on_streams_changed: Callable[[LiveTable], None] = lambda _table: None
        self.views = ViewCache()

    @property
    def here(self) -> set[str]:
        """A prefix for each token with a stream open on this server."""
        return {feed.token[_PREFIX] for feed in self.feeds if feed.token}

    def moment(self) -> Moment:
        return moment_with(self.present)

    def show(self, state: State) -> None:
        """Only for a state that is committed."""
        reseated = state.setup is not self.state.setup
        self.state = state
        if reseated:
            self.update_presence()
        for signal in self.feeds.values():
            signal.wake()

    def update_presence(self) -> None:
        prefixes = self.here | self.elsewhere
        present = frozenset(
            seat for seat, person in self.state.people.items() if person.token[_PREFIX] in prefixes
        )
        self.leaders = leaders_of(self.state, present)
        if present != self.present:
            self.present, self.presence_changed_at = present, time.monotonic()
            for signal in self.feeds.values():
                signal.wake()

    def react(self, seat: Seat, reaction: str) -> None:
        data = event(encode(codec.write(Reaction(seat, reaction))), b"reaction")
        for feed, signal in self.feeds.items():
            feed.reactions.append(data)
            signal.wake()

    def view(self, seat: Seat | None, asked_by: str) -> bytes:
        view = self.views.json(self.state, seat, self.leaders)
        return view if asked_by == self.state.code else under_code(view, self.state.code, asked_by)

    def only_watches(self, code: str) -> bool:
        return self.state.setup.fixture is not None and code == self.state.code


def moment_with(present: frozenset[Seat]) -> Moment:
    return Moment(time.time(), present, lambda: secrets.token_hex(32))


class TableFeed:
    """One reader's stream. It follows the token, since its owner may change seats."""

    def __init__(self, table: LiveTable, token: str | None, asked_by: str) -> None:
        self.token, self._asked_by = token, asked_by
        self.reactions: deque[bytes] = deque(maxlen=_REACTIONS_KEPT)
        self._table = table
        self._seat: Seat | None = None
        self._seated_by: Setup | None = None
        self._view_sent: object = None
        self._presence_sent: frozenset[Seat] | None = None

    @contextmanager
    def following(self, signal: Signal) -> Iterator[None]:
        table = self._table
        table.feeds[self] = signal
        if self.token is not None:
            # A phone that changes network leaves dead streams behind, so the oldest gives way.
            own = [other for feed, other in table.feeds.items() if feed.token == self.token]
            for oldest in own[:-STREAMS_PER_TOKEN]:
                oldest.end()
        self._streams_changed()
        try:
            yield
        finally:
            del table.feeds[self]
            self._streams_changed()

    def _streams_changed(self) -> None:
        if self.token is not None:
            self._table.update_presence()
            self._table.on_streams_changed(self._table)

    def unsent_events(self) -> bytes:
        table, state = self._table, self._table.state
        if state.setup is not self._seated_by:
            self._seat, self._seated_by = state.find(self.token), state.setup
        seat = self._seat
        revoked = self.token is not None and seat is None
        if revoked or state.setup.expired:
            table.feeds[self].end()
        if revoked:
            return b""
        events = b""
        # Presence and outages change a view within its version.
        due = state.version, state.deadline, table.leaders.host, seat in table.leaders.may_begin
        if due != self._view_sent:
            self._view_sent = due
            events = event(table.view(seat, self._asked_by))
        if table.present != self._presence_sent:
            self._presence_sent = table.present
            events += event(encode(codec.write(Present(table.present))), b"presence")
        while self.reactions:
            events += self.reactions.popleft()
        return events
