"""Shared scores: their rows, and the streams that follow them."""

import json
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, insert, or_, select, update

from core.formats.record_json import write_record
from core.record import Record
from server.api.bodies import encode
from server.api.refusals import BadToken, UnknownCode
from server.api.streams import Signal, event
from server.store.database import Database, Notification, Write
from server.store.models import SCORES
from server.store.peers import Peers

KEPT_SECONDS = 7 * 24 * 3600
CHANGED = "score"
_INSERT = insert(SCORES)
_NO_RECORD_YET = encode({"version": 0, "record": None, "totals": [0, 0], "winner": None})


@dataclass
class LiveScore:
    """In memory only while a request or a stream holds it."""

    version: int = -1
    view: bytes = _NO_RECORD_YET
    totals: tuple[int, int] | None = None
    closed: bool = False
    signals: set[Signal] = field(default_factory=set)

    def wake(self) -> None:
        for signal in self.signals:
            signal.wake()


def first_rows(code: str, token: str) -> list[Write]:
    row = {"code": code, "token": token, "version": 0, "view": None, "wake_at": time.time() + KEPT_SECONDS}
    return [(_INSERT, row)]


def revocation(code: str, heir: Callable[[ColumnElement[Any]], Write]) -> list[Write]:
    """Stops the sharing, and leaves no token that fits.

    `heir` is given the last view, read once the row is locked, so that it misses no acknowledged record.
    """
    is_it = SCORES.c.code == code
    return [
        (update(SCORES).where(is_it), {"token": "", "wake_at": None}),
        heir(select(SCORES.c.view).where(is_it).scalar_subquery()),
        (update(SCORES).where(is_it), {"view": None}),
    ]


class LiveScoreService:
    def __init__(self, database: Database, peers: Peers) -> None:
        self.watchers: list[Callable[[str, tuple[int, int] | None], None]] = []
        """Each is told a score's new totals, or None once it is no longer shared."""
        self._database = database
        self._live: WeakValueDictionary[str, LiveScore] = WeakValueDictionary()
        peers.subscribe(CHANGED, self._hear)
        peers.on_resync(self._reread)

    async def score(self, code: str) -> LiveScore:
        """Reads the stored score, and passes it on to its streams."""
        score = self._live.setdefault(code, LiveScore())
        rows = await self._database.read(select(SCORES).where(SCORES.c.code == code))
        if not rows:
            raise UnknownCode
        if rows[0].wake_at is None:
            score.closed = True
        # Two reads can finish out of order.
        elif rows[0].view is not None and rows[0].version > score.version:
            score.version, score.view = rows[0].version, rows[0].view.encode()
            score.totals = tuple(json.loads(score.view)["totals"])
            score.wake()
            for watcher in self.watchers:
                watcher(code, score.totals)
        if score.closed:
            self.close_streams(code)
            raise UnknownCode
        return score

    async def check_token(self, code: str, token: str) -> None:
        rows = await self._database.read(select(SCORES.c.token).where(SCORES.c.code == code))
        if not rows:
            raise UnknownCode
        if rows[0].token != token:
            raise BadToken

    async def publish(self, code: str, version: int, record: Record) -> LiveScore:
        match = record.match
        view = {
            "version": version,
            "record": write_record(record),
            "totals": match.totals,
            "winner": match.winner,
        }
        is_newer = or_(SCORES.c.version < version, SCORES.c.view.is_(None))
        write = update(SCORES).where(SCORES.c.code == code, SCORES.c.wake_at.is_not(None), is_newer)
        row = {"version": version, "view": encode(view).decode(), "wake_at": time.time() + KEPT_SECONDS}
        await self._database.commit((write, row), notifications=[Notification(CHANGED, code)])
        # What is stored, which may be newer than this record.
        return await self.score(code)

    async def stop_sharing(self, code: str) -> None:
        await self._erase(SCORES.c.code == code, [code])

    async def sweep(self) -> None:
        is_old = SCORES.c.wake_at <= time.time()
        if rows := await self._database.read(select(SCORES.c.code).where(is_old)):
            await self._erase(is_old, [row.code for row in rows])

    async def refresh(self, code: str) -> LiveScore | None:
        """Like `score`, but gives None for one that is no longer shared."""
        with suppress(UnknownCode):
            return await self.score(code)
        return None

    async def _erase(self, which: ColumnElement[bool], codes: list[str]) -> None:
        write = update(SCORES).where(which), {"view": None, "wake_at": None}
        await self._database.commit(write, notifications=[Notification(CHANGED, code) for code in codes])
        for code in codes:
            self.close_streams(code)

    def _hear(self, news: Notification, _sender: str) -> Awaitable[object] | None:
        return self.refresh(news.code) if news.code in self._live else None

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
