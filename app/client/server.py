"""Requests and event streams, with the retries that a hall's Wi-Fi needs."""

from __future__ import annotations

import asyncio
import json
import random
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import cache
from typing import Any, Protocol, TypeVar

import httpx

from app.client.address import is_this_device
from app.client.errors import (
    SERVER_TROUBLES,
    AnotherServerError,
    OldServerError,
    RefusedError,
    UnreachableError,
)
from app.device import web_page
from app.device.transport import open_transport
from app.texts import _
from core import codec
from core.errors import Refusal
from core.messages import proof
from core.messages.common import RELEASE, Info
from core.text.links import app_link

T = TypeVar("T")
_REPLY_SECONDS = 8
# The server sends a heartbeat each 15 s.
_SILENCE_SECONDS = 22
_OWN = "/own"

_proven: dict[str, dict[tuple[str, bool], float]] = {}
"""By address, when each token was last proved there or its stream heard from. A failure ends them all."""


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
    """By its address alone, it is for tokens that came from there just now. A stored one needs `of`."""

    def __init__(self, address: str) -> None:
        self.address, self.id = address, ""
        self._is_own_address = self._is_stored = False

    @classmethod
    def of(cls, stored: OnAServer) -> Server:
        """The only way from a stored thing to its server. It sends a token only once that is proved."""
        address, _hash, mark = stored.server.partition("#")
        server = cls(address)
        server.id, server._is_own_address, server._is_stored = mark.removesuffix(_OWN), _OWN in mark, True
        return server

    @property
    def stored_as(self) -> str:
        """What a stored thing keeps, for `of` to find this server by. It has the id once they have met."""
        return f"{self.address}#{self.id}{_OWN * self._is_own_address}" if self.id else self.address

    def is_same(self, met: Server) -> bool:
        """A code means nothing at another address, until what holds it has followed the server there."""
        return self.address == met.address and self.id in ("", met.id)

    @property
    def _sent_this_app(self) -> bool:
        """Then it could read all that is stored anyway."""
        return self.address == web_page.facts().url

    async def info(self) -> Info:
        info = await self._ask(Info, "GET", "info")
        if self._is_stored and self.id not in ("", info.id):
            raise AnotherServerError
        if not (self._is_stored or self._sent_this_app):
            if not info.id.isalnum():
                raise OldServerError
            self.id = info.id
            self._is_own_address |= f"{(info.public_url or '').rstrip('/')}/" == self.address
        return info

    async def meet(self) -> None:
        if not (self.id or self._is_stored or self._sent_this_app):
            await self.info()

    async def release_advice(self) -> tuple[str, str] | None:
        """Which of the two must be updated, and how. Releases that differ in their last number agree."""
        version = (await self.info()).version
        ours, theirs = ([int(part) for part in re.findall("[0-9]+", one)[:2]] for one in (RELEASE, version))
        if not theirs or theirs == ours:
            return None
        if theirs < ours:
            return OldServerError().explain()
        text = _("The server runs a newer Bones. Go online, open Bones again, and tap “Update now” on Home.")
        return _("This app must be updated"), text

    async def owns(self, code: str, token: str) -> bool:
        """Whether it shows that it gave the token, and that this address is its own."""
        answer, is_proof = await self._question(code, token)
        self._is_own_address |= is_proof and answer.is_own_address
        return is_proof and answer.is_own_address

    async def _question(self, code: str, token: str) -> tuple[proof.Answer, bool]:
        question = proof.ask(token, code, self.address, new_id())
        answer = await self._ask(proof.Answer, "POST", "proof", codec.write(question))
        return answer, proof.is_proof(answer, question, token)

    async def _ask(self, kind: type[T], method: str, path: str, body: object = None) -> T:
        """Of whatever answers here, so no refusal is final."""
        try:
            return codec.read(kind, await self._request(method, path, body))
        except RefusedError as refusal:
            raise (OldServerError if refusal.body["error"] == "unknown_route" else UnreachableError) from None
        except Refusal:
            raise UnreachableError from None

    async def _before_sending(self, path: str, token: str) -> None:
        await self.meet()
        if not (token and self._is_stored) or self._sent_this_app or self._is_proven(token):
            return
        kind, code = path.split("/")[:2]
        answer, is_proof = await self._question(code, token)
        if is_proof and (answer.is_own_address or not self._is_own_address):
            self._note_proven(token)
        elif is_proof or self.id not in ("", answer.id):
            raise AnotherServerError
        else:
            # The server has forgotten the token. Its refusal of any other says whether the code is gone too.
            await self._request("GET", f"{kind}/{code}", token="forgotten")
            raise RefusedError(401, {"error": "bad_token"})

    def _is_proven(self, token: str) -> bool:
        at = _proven.get(self.address, {}).get((token, self._is_own_address), 0)
        return abs(time.time() - at) < _SILENCE_SECONDS

    def _note_proven(self, token: str) -> None:
        if self._is_stored:
            _proven.setdefault(self.address, {})[token, self._is_own_address] = time.time()

    async def call(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        await self._before_sending(path, token)
        return await self._request(method, path, body, token)

    async def get(self, kind: type[T], path: str, token: str = "") -> T:
        return codec.read(kind, await self.call("GET", path, token=token))

    async def _request(self, method: str, path: str, body: object = None, token: str = "") -> Any:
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
            _proven.pop(self.address, None)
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

    async def link(self, path: str = "") -> str:
        """For other devices, to a page or to a `#route` of the app. Blank if only this one can join.

        It can change at any time.
        """
        info = await self.info()
        if not (base := info.public_url or ("" if is_this_device(self.address) else self.address)):
            return ""
        is_route = path.startswith("#")
        return app_link(base, path[1:], info.app_url) if is_route else f"{base.rstrip('/')}/{path}"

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
                await self._before_sending(path, token)
                # A tunnel holds back the events of a GET.
                async with _client().stream(
                    "POST", self._url(path), headers=_headers(token), timeout=_SILENCE_SECONDS
                ) as reply:
                    if not reply.headers.get("content-type", "").startswith("text/event-stream"):
                        await reply.aread()
                        _read(reply)
                    waits = pauses()
                    await _read_events(reply, on_event, lambda: self._note_proven(token))
            except (httpx.HTTPError, httpx.StreamError):
                pass
            except UnreachableError as error:
                trouble = error
            except RefusedError as refusal:
                if refusal.is_final:
                    raise
            _proven.pop(self.address, None)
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


async def _read_events(
    reply: httpx.Response, on_event: Callable[[str, Any], Awaitable[None]], on_heard: Callable[[], None]
) -> None:
    # Split on bytes: as text, some characters that a name may hold would count as line ends.
    pending = b""
    async for chunk in reply.aiter_bytes():
        on_heard()
        *blocks, pending = (pending + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
        events = [dict(line.partition(b":")[::2] for line in block.split(b"\n")) for block in blocks]
        for fields in events:
            if b"data" in fields:
                await on_event(fields.get(b"event", b"").decode().strip(), json.loads(fields[b"data"]))
