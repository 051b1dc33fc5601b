"""One tournament in this process's memory: a copy of what is stored, and the readers that follow it."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from core import codec
from core.messages.tournament_state import public_state
from core.tournament.events import Points
from core.tournament.state import Tournament
from server.api.replies import encode
from server.api.streams import Signal, event
from server.api.tokens import fingerprint
from server.scores import service as scores
from server.tables import service as tables
from server.tournaments.keys import Keys
from server.tournaments.storage import Link

KEEPER, ONLINE = scores.KIND, tables.KIND
# The expected finish moves with the clock, even when nothing else does.
FORECAST_SECONDS = 60


class LiveTournament:
    def __init__(self, code: str, state: Tournament, seeding: str, keys: Keys) -> None:
        self.code, self.state, self.seeding, self.keys = code, state, seeding, keys
        self.links: list[Link] = []
        self.totals: dict[str, Points | None] = {}
        """By code, each linked score or table that is still open. None is no score yet."""
        self.lock = asyncio.Lock()
        """Held to change it."""
        self.reading = asyncio.Lock()
        """Held to bring it up to what is stored."""
        self.unpairable = 0
        """The version at which it was too full to take its next round."""
        self.used_at = time.monotonic()
        self._signals: set[Signal] = set()
        self._view: tuple[float, bytes] | None = None

    @property
    def version(self) -> int:
        return len(self.state.log)

    @property
    def revision(self) -> str:
        """The same for the same content, also after a restart."""
        return f"{self.version}-{fingerprint(self.live(), self.online())[:8]}"

    def current_links(self, kind: str | None = None) -> dict[str, Link]:
        """By match id, the newest open link of each match that is still to be decided."""
        state, found = self.state, {}
        for link in self.links:
            if kind in (None, link.kind) and link.target in self.totals and state.has_match(link.match):
                key = state.key_of(link.match)
                if key in state.progress.playable and state.progress.seating(key) == link.seating:
                    found[link.match] = link
        return found

    def live(self) -> dict[str, Points]:
        """Running totals, in the order of each match's teams."""
        links = (*self.current_links(KEEPER).values(), *self.current_links(ONLINE).values())
        return {link.match: totals for link in links if (totals := self.totals[link.target])}

    def online(self) -> dict[str, str]:
        return {match: link.target for match, link in self.current_links(ONLINE).items()}

    def public(self) -> bytes:
        """The state as JSON, without its closing brace or `now`. The same object until it changes."""
        now = time.time()
        if self._view is None or now - self._view[0] > FORECAST_SECONDS:
            view = codec.write(public_state(self.state, now, self.code, self.live(), self.online()))
            del view["now"]
            self._view = now, encode(view).removesuffix(b"}")
        return self._view[1]

    def view(self) -> bytes:
        return b'%b,"now":%.3f}' % (self.public(), time.time())

    def show(self, state: Tournament) -> None:
        """Only for a state that is committed. Reads and commits can finish out of order."""
        if len(state.log) > self.version:
            self.state = state
            self.announce()

    def announce(self) -> None:
        """Only for what is committed."""
        self._view = None
        for signal in self._signals:
            signal.wake()

    def end_streams(self) -> None:
        for signal in self._signals:
            signal.end()

    @contextmanager
    def following(self, signal: Signal) -> Iterator[None]:
        self._signals.add(signal)
        try:
            yield
        finally:
            self._signals.remove(signal)


class TournamentFeed:
    def __init__(self, tournament: LiveTournament) -> None:
        self._tournament = tournament
        self._sent = b""

    @contextmanager
    def following(self, signal: Signal) -> Iterator[None]:
        with self._tournament.following(signal):
            yield

    def unsent_events(self) -> bytes:
        if self._sent == (public := self._tournament.public()):
            return b""
        self._sent = public
        return event(self._tournament.view())
