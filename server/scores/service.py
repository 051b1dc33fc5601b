"""Live scores, and the streams that follow them."""

import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from core import codec
from core.match.record import Record
from core.messages.scores import ScoreView
from server.api.refusals import BadToken, UnknownCode
from server.api.replies import encode
from server.api.streams import Signal, event
from server.scores.storage import CHANGED, KEPT_SECONDS, ScoreStorage
from server.store.database import Database, Notification
from server.store.deletion import DELETED
from server.store.peers import Peers

KIND = "score"
_NO_RECORD_YET = encode(codec.write(ScoreView(0, None, (0, 0), None)))


@dataclass
class LiveScore:
    """In memory only while a request or a stream holds it."""

    version: int = -1
    view: bytes = _NO_RECORD_YET
    totals: tuple[int, ...] | None = None
    closed: bool = False
    signals: set[Signal] = field(default_factory=set)

    def wake(self) -> None:
        for signal in self.signals:
            signal.wake()


class LiveScoreService:
    def __init__(self, database: Database, peers: Peers) -> None:
        self.watchers: list[Callable[[str, tuple[int, ...] | None], None]] = []
        """Each is told a score's new totals, or None once it is no longer shared."""
        self._storage = ScoreStorage(database)
        self._live: WeakValueDictionary[str, LiveScore] = WeakValueDictionary()
        peers.subscribe(CHANGED, self._on_notification)
        peers.subscribe(DELETED, lambda deleted, _sender: self.close_streams(deleted.code))
        peers.on_resync(self._reread)

    async def score(self, code: str) -> LiveScore:
        """Reads the stored score, and passes it on to its streams."""
        score = self._live.setdefault(code, LiveScore())
        if (stored := await self._storage.load(code)) is None or stored.expires_at is None:
            score.closed = True
        # Two reads can finish out of order.
        elif stored.view is not None and stored.version > score.version:
            view = json.loads(stored.view) | {"updated_at": round(stored.expires_at - KEPT_SECONDS, 3)}
            score.version, score.view, score.totals = stored.version, encode(view), tuple(view["totals"])
            score.wake()
            for watcher in self.watchers:
                watcher(code, score.totals)
        if score.closed:
            self.close_streams(code)
            raise UnknownCode
        return score

    async def check_token(self, code: str, token: str) -> None:
        if (stored := await self._storage.load(code)) is None:
            raise UnknownCode
        if stored.token != token:
            raise BadToken

    async def publish(self, code: str, version: int, record: Record) -> LiveScore:
        match = record.match
        view = ScoreView(version, record, match.totals, match.winner)
        await self._storage.save(code, version, encode(codec.write(view)).decode())
        # What is stored, which may be newer than this record.
        return await self.score(code)

    async def stop_sharing(self, code: str) -> None:
        await self._storage.erase(code)
        self.close_streams(code)

    async def sweep(self) -> None:
        for code in await self._storage.erase_expired():
            self.close_streams(code)

    async def refresh(self, code: str) -> LiveScore | None:
        """Like `score`, but gives None for one that is no longer shared."""
        with suppress(UnknownCode):
            return await self.score(code)
        return None

    def _on_notification(self, notification: Notification, _sender: str) -> Awaitable[object] | None:
        return self.refresh(notification.code) if notification.code in self._live else None

    async def _reread(self) -> None:
        for code in list(self._live):
            await self.refresh(code)

    def close_streams(self, code: str) -> None:
        for watcher in self.watchers:
            watcher(code, None)
        if (score := self._live.pop(code, None)) is not None:
            score.closed = True
            for signal in score.signals:
                signal.end()


class ScoreFeed:
    def __init__(self, score: LiveScore) -> None:
        self._score = score
        self._sent = b""

    @contextmanager
    def following(self, signal: Signal) -> Iterator[None]:
        self._score.signals.add(signal)
        if self._score.closed:
            signal.end()
        try:
            yield
        finally:
            self._score.signals.remove(signal)

    def unsent_events(self) -> bytes:
        if self._sent is self._score.view:
            return b""
        self._sent = self._score.view
        return event(self._sent)
