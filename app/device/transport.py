"""httpx over the browser's `fetch`, since a browser has no sockets."""

from __future__ import annotations

import asyncio
import importlib
import math
from collections.abc import AsyncIterator, Awaitable
from typing import Any

import httpx

from app.device.web_page import IN_BROWSER

# The browser sets the others itself, and any more would need another server's permission.
_SENT_HEADERS = ("accept", "authorization", "content-type")


def open_transport() -> httpx.AsyncBaseTransport:
    return _Fetch() if IN_BROWSER else httpx.AsyncHTTPTransport()


class _Fetch(httpx.AsyncBaseTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        js, ffi = importlib.import_module("js"), importlib.import_module("pyodide.ffi")
        seconds, abort = request.extensions["timeout"]["read"], js.AbortController.new()
        options = {
            "method": request.method,
            "headers": {name: request.headers[name] for name in _SENT_HEADERS if name in request.headers},
            "cache": "no-store",
            "signal": abort.signal,
        }
        if body := await request.aread():
            options["body"] = body
        sent = _call(
            js.self, "fetch", str(request.url), ffi.to_js(options, dict_converter=js.Object.fromEntries)
        )
        reply = await _within(seconds, sent, abort)
        # `fetch` has already undone any compression, so the headers that describe it stay behind.
        headers = {"content-type": reply.headers.get("content-type") or ""}
        return httpx.Response(reply.status, headers=headers, stream=_Body(reply.body, seconds, abort))


class _Body(httpx.AsyncByteStream):
    def __init__(self, body: Any, seconds: float, abort: Any) -> None:
        self._body, self._seconds, self._abort = body, seconds, abort
        self._finished = False

    async def __aiter__(self) -> AsyncIterator[bytes]:
        reader = _read_ahead(self._body).getReader() if self._body else None
        while reader and not (chunk := await _within(self._seconds, _call(reader, "read"), self._abort)).done:
            yield chunk.value.to_bytes()
        self._finished = True

    async def aclose(self) -> None:
        if not self._finished:
            self._abort.abort()


def _call(owner: Any, method: str, *arguments: object) -> Any:
    """Through `app/web/worker.js`, so that a failure is an exception in every browser."""
    return importlib.import_module("bones_page").callAsync(owner, method, *arguments)


def _read_ahead(body: Any) -> Any:
    """Keeps a read pending. Safari holds back a chunk that comes when none is (WebKit bug 322545)."""
    js = importlib.import_module("js")
    unlimited = js.CountQueuingStrategy.new(highWaterMark=math.inf)
    return body.pipeThrough(js.TransformStream.new(js.Object.new(), unlimited, unlimited))


async def _within(seconds: float, promise: Awaitable[Any], abort: Any) -> Any:
    """The time limit also catches a stream that goes silent, as on Wi-Fi that has just dropped."""
    timer = asyncio.get_running_loop().call_later(seconds, abort.abort)
    future = asyncio.ensure_future(promise)
    # Pyodide complains if this future is cancelled, or its failure never read. `wait` leaves it be.
    future.add_done_callback(lambda settled: settled.exception())
    try:
        await asyncio.wait([future])
        return future.result()
    except asyncio.CancelledError:
        abort.abort()
        raise
    except Exception as error:
        raise httpx.NetworkError(str(error)) from error
    finally:
        timer.cancel()
