"""Requests and event streams, with the retries that a hall's Wi-Fi needs."""

from __future__ import annotations

import asyncio
import json
import random
import secrets
from collections.abc import Awaitable, Callable, Iterator
from functools import cache
from typing import Any, Protocol

import httpx

from app.client.address import is_this_device
from app.client.errors import SERVER_TROUBLES, RefusedError, UnreachableError
from app.device.transport import open_transport

_REPLY_SECONDS = 8
# The server sends a heartbeat each 15 s.
_SILENCE_SECONDS = 22


def new_id() -> str:
    return secrets.token_hex(16)


def pauses() -> Iterator[float]:
    """Between tries. They are scattered, so that a hall's phones don't all come back at once."""
    seconds = 0.3
    while True:
        yield seconds * random.uniform(0.7, 1.3)
        seconds = min(seconds * 2, 3)


class OnAServer(Protocol):
    """A stored thing that belongs to a server."""

    @property
    def server(self) -> str: ...


class Server:
    def __init__(self, address: str) -> None:
        self.address = address

    @classmethod
    def of(cls, stored: OnAServer) -> Server:
        """The only way from a stored thing to its server's address."""
        return cls(stored.server)

    @property
    def stored_as(self) -> str:
        """What a stored thing keeps, for `of` to find this server by."""
        return self.address

    async def call(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        raw = body if isinstance(body, bytes) else None
        try:
            reply = await _client().request(
                method,
                self._url(path),
                json=None if raw else body,
                content=raw,
                headers=_headers(token),
                timeout=_REPLY_SECONDS,
            )
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnreachableError from error
        return _read(reply)

    async def retry_request(
        self,
        method: str,
        path: str,
        body: object,
        token: str = "",
        on_trouble: Callable[[UnreachableError], None] = lambda _trouble: None,
    ) -> Any:
        """Repeat a request until it is answered. Its `id` makes the repeats harmless."""
        waits = pauses()
        while True:
            try:
                return await self.call(method, path, body, token)
            except UnreachableError as trouble:
                on_trouble(trouble)
                await asyncio.sleep(next(waits))

    async def link_base(self) -> str:
        """The address for other devices, which can change at any time. Blank if only this one can join."""
        info = await self.call("GET", "info")
        if not isinstance(info, dict) or info.get("name") != "bones":
            raise UnreachableError
        base = info.get("public_url") or ("" if is_this_device(self.address) else self.address)
        return base and f"{base.rstrip('/')}/"

    async def let_phones_in(self, host_key: str) -> None:
        # The host's routes are beside the API, not under it.
        await self.call("POST", "../../host/mode", {"mode": "wifi"}, host_key)

    async def follow(
        self,
        path: str,
        token: str,
        on_event: Callable[[str, Any], Awaitable[None]],
        on_drop: Callable[[UnreachableError], None],
    ) -> None:
        """Pass on each event for ever, reconnecting as needed. Only a final refusal ends it."""
        waits = pauses()
        while True:
            trouble = UnreachableError()
            try:
                # A tunnel holds back the events of a GET.
                async with _client().stream(
                    "POST", self._url(path), headers=_headers(token), timeout=_SILENCE_SECONDS
                ) as reply:
                    if not reply.headers.get("content-type", "").startswith("text/event-stream"):
                        await reply.aread()
                        _read(reply)
                    waits = pauses()
                    await _read_events(reply, on_event)
            except (httpx.HTTPError, httpx.StreamError):
                pass
            except UnreachableError as error:
                trouble = error
            except RefusedError as refusal:
                if refusal.is_final:
                    raise
            on_drop(trouble)
            await asyncio.sleep(next(waits))

    def _url(self, path: str) -> str:
        return f"{self.address}api/v1/{path}"


@cache
def _client_for(_loop: asyncio.AbstractEventLoop) -> httpx.AsyncClient:
    return httpx.AsyncClient(transport=open_transport(), trust_env=False)


def _client() -> httpx.AsyncClient:
    return _client_for(asyncio.get_running_loop())


def _headers(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def _read(reply: httpx.Response) -> Any:
    """A proxy's error page or a Wi-Fi portal's is no answer from Bones."""
    try:
        body = None if reply.status_code == httpx.codes.NO_CONTENT else reply.json()
    except ValueError:
        raise UnreachableError from None
    if reply.is_success:
        return body
    if not isinstance(body, dict) or "error" not in body:
        raise UnreachableError
    if reply.is_client_error:
        raise RefusedError(reply.status_code, body)
    raise SERVER_TROUBLES.get(str(body["error"]), UnreachableError)


async def _read_events(reply: httpx.Response, on_event: Callable[[str, Any], Awaitable[None]]) -> None:
    # Split on bytes: as text, some characters that a name may hold would count as line ends.
    pending = b""
    async for chunk in reply.aiter_bytes():
        *blocks, pending = (pending + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
        events = [dict(line.partition(b":")[::2] for line in block.split(b"\n")) for block in blocks]
        for fields in events:
            if b"data" in fields:
                await on_event(fields.get(b"event", b"").decode().strip(), json.loads(fields[b"data"]))
