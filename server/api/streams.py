"""Server-sent events. A stream queues nothing: once woken, it asks its feed for what is newest."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from typing import Any, Protocol, TypeVar

from fastapi import APIRouter
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from server.api.limits import STREAMS_PER_ADDRESS, Limiter

HEARTBEAT_SECONDS = 15
# Streams take turns, since thousands of heartbeats at once would hold up the moves behind them.
HEARTBEAT_GROUPS = 75
# The last header stops nginx from holding events back.
_HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]


def event(data: bytes, name: bytes = b"") -> bytes:
    return b"".join((b"event: %b\ndata: " % name if name else b"data: ", data, b"\n\n"))


class Signal:
    """Tells one stream to look at its feed again, or to end."""

    def __init__(self) -> None:
        self.woken: asyncio.Future[None] | None = None
        """What the stream waits on. An asyncio.Event would cost several times as much."""
        self.ended = False
        self.beat_due = False

    def wake(self) -> None:
        if self.woken is not None and not self.woken.done():
            self.woken.set_result(None)

    def end(self) -> None:
        self.ended = True
        self.wake()


class Feed(Protocol):
    def following(self, signal: Signal) -> AbstractContextManager[None]:
        """Wakes the signal at each change, for as long as the stream is open."""

    def unsent_events(self) -> bytes:
        """The events that this reader hasn't had, if any."""


class Streams:
    """Every open stream of this process."""

    def __init__(self, limiter: Limiter) -> None:
        self._limiter = limiter
        self._groups: deque[set[Signal]] = deque(set() for _ in range(HEARTBEAT_GROUPS))
        self._by_address: Counter[str] = Counter()
        self._closed = False

    def beat(self) -> None:
        """Sends a heartbeat to the next group of streams."""
        self._groups.rotate()
        for signal in self._groups[0]:
            signal.beat_due = True
            signal.wake()

    def close(self) -> None:
        self._closed = True
        for signal in chain(*self._groups):
            signal.end()

    @contextmanager
    def admit(self, address: str) -> Iterator[Signal]:
        self._limiter.check_open("streams", self._by_address[address], STREAMS_PER_ADDRESS)
        signal = Signal()
        if self._closed:
            signal.end()
        group = min(self._groups, key=len)
        group.add(signal)
        self._by_address[address] += 1
        try:
            yield signal
        finally:
            group.remove(signal)
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


class EventStream(Response):
    """The response that sends a feed. A reader that stalls holds up only its own `send`."""

    media_type = "text/event-stream"

    def __init__(self, streams: Streams, address: str, feed: Feed) -> None:
        self.raw_headers = list(_HEADERS)
        self.background = None
        self._streams, self._address, self._feed = streams, address, feed

    async def __call__(self, _scope: Scope, receive: Receive, send: Send) -> None:
        with self._streams.admit(self._address) as signal, self._feed.following(signal):
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            hang_up = asyncio.create_task(_end_on_disconnect(receive, signal))
            try:
                # As a task of its own, each waking resumes one coroutine and not all its callers.
                await asyncio.create_task(self._pump(signal, send))
            finally:
                hang_up.cancel()
        await send({"type": "http.response.body"})

    async def _pump(self, signal: Signal, send: Send) -> None:
        new_future = asyncio.get_running_loop().create_future
        while not signal.ended:
            signal.woken = new_future()
            body = self._feed.unsent_events()
            if signal.beat_due:
                signal.beat_due, body = False, body + b": heartbeat\n\n"
            if body:
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await signal.woken


Follow = TypeVar("Follow", bound=Callable[..., Awaitable[EventStream]])


def stream_route(router: APIRouter, path: str, **options: Any) -> Callable[[Follow], Follow]:
    """A stream answers POST as well as GET, since Cloudflare's quick tunnels hold back a GET's events."""

    def add(follow: Follow) -> Follow:
        router.get(path, response_class=EventStream, status_code=200, **options)(follow)
        name = f"{follow.__name__}_by_post"
        return router.post(path, name=name, response_class=EventStream, status_code=200, **options)(follow)

    return add


async def _end_on_disconnect(receive: Receive, signal: Signal) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    signal.end()
