"""The one outbox: all that this device has to tell a server, stored until the server has answered.

A letter is tried until it is answered or lapses. Each server's go in order, and hold up no other server's.
Two tabs may both send one, so a sender's request must be harmless to repeat.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import logging
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias

import flet as ft

from app.client.errors import RefusedError, ServerFaultError, UnreachableError
from app.state.collection import Collection, LongText, StoredValue
from core.match.fair_deal import digest

if TYPE_CHECKING:
    from app.client.server import Server

DAY = 24 * 3600
REQUEST = "request"
"""The kind of letter that has no sender: it goes again only when the person asks again."""
_QUICK_TRIES, _SLOW_PAUSE_SECONDS = 100, 15


@dataclass(frozen=True)
class Letter(StoredValue):
    PREFIX = "outbox/"

    kind: str
    about: LongText
    """A newer letter of the same kind about the same thing replaces this one."""
    server: LongText = ""
    label: str = ""
    """What the person knows it by. One with none is never shown."""
    body: dict[str, object] = field(default_factory=dict)
    until: float | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    place: int = 0
    refusal: dict[str, object] | None = None
    """The server's reply, if it will never take this letter."""

    @property
    def name(self) -> str:
        return f"{self.kind}/{digest(self.about)[:24]}"

    @property
    def has_lapsed(self) -> bool:
        return self.until is not None and self.until < time.time()


Sender: TypeAlias = Callable[[Letter, "Server"], Awaitable[object]]
"""Makes a letter's requests, and lets their errors through."""


def request_letter(server: str, path: str, about: str = "", **more: Any) -> Letter:
    return Letter(REQUEST, f"{path} {about}", server, **more)


class Outbox(ft.Observable):
    def __init__(self, stored: Collection[Letter]) -> None:
        self._stored = stored
        self._senders: Mapping[str, Sender] = {}
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._reading, self._try_now = asyncio.Lock(), asyncio.Event()
        self.letters: tuple[Letter, ...] = ()
        self.returns = 0
        """Rises each time that the network or the person comes back."""
        self.troubles: dict[str, str] = {}
        """Each server whose last try failed, and why. Blank if only the connection is at fault."""

    @property
    def failed(self) -> list[Letter]:
        """Those that the person should know of."""
        return [one for one in self.letters if one.label and (one.refusal or one.server in self.troubles)]

    async def start(self, senders: Mapping[str, Sender]) -> None:
        self._senders = senders
        await self.refresh()

    async def post(self, letter: Letter) -> None:
        """Returns once it is stored."""
        last = max((other.place for other in (await self._stored.all()).values()), default=0)
        await self._stored.put(letter.name, replace(letter, place=last + 1))
        await self.refresh()

    async def remove(self, letter: Letter) -> None:
        await self._replace(letter, None)

    async def readdress(self, letter: Letter, server: str) -> None:
        if letter.server != server:
            await self._replace(letter, replace(letter, server=server))

    @contextlib.asynccontextmanager
    async def asking(
        self,
        server: Server,
        path: str,
        body: Mapping[str, Any] = {},
        token: str = "",
        *,
        about: str = "",
        lasts: float | None = DAY,
    ) -> AsyncIterator[Any]:
        """Gives the reply to a request that the person waits for, and that must take effect only once.

        Until the block has ended, asking again at that path and `about`, even after a reload, repeats the
        first request.
        """
        new = request_letter(
            server.address, path, about, body=dict(body), until=lasts and time.time() + lasts
        )
        letter = await self._stored.edit(new.name, lambda old: old if _repeats(old, new) else new) or new
        try:
            yield await server.call("POST", path, {**(letter.body or body), "id": letter.id}, token)
        except RefusedError as refusal:
            if not refusal.may_pass:
                await self.remove(letter)
            raise
        await self.remove(letter)

    async def has_asked(self, server: Server, path: str) -> bool:
        new = request_letter(server.address, path)
        return _repeats(await self._stored.get(new.name), new)

    async def refresh(self) -> None:
        """Reads what is stored, whichever tab posted it, and sends what waits."""
        async with self._reading:
            stored = sorted((await self._stored.all()).values(), key=lambda letter: letter.place)
            has_new = any(letter not in self.letters and not letter.has_lapsed for letter in stored)
            self.letters = tuple(letter for letter in stored if not letter.has_lapsed)
        if has_new:
            self._wake()
        for server in {letter.server for letter in self._waiting()} - self._rounds.keys():
            self._rounds[server] = asyncio.create_task(self._keep_sending(server))
        for letter in stored:
            if letter.has_lapsed:
                await self._stored.edit(letter.name, lambda now: None if now and now.has_lapsed else now)

    def try_now(self) -> None:
        self.returns += 1
        self._wake()

    def _wake(self) -> None:
        self._try_now.set()
        self._try_now = asyncio.Event()

    def _waiting(self) -> list[Letter]:
        return [letter for letter in self.letters if letter.kind in self._senders and not letter.refusal]

    async def _keep_sending(self, server: str) -> None:
        from app.client.server import Server, pauses  # httpx is slow to load.

        waits = itertools.chain(
            itertools.islice(pauses(), _QUICK_TRIES), itertools.repeat(_SLOW_PAUSE_SECONDS)
        )
        while letters := [letter for letter in self._waiting() if letter.server == server]:
            woken = self._try_now
            if (trouble := await self._send_in_order(letters, Server.of(letters[0]))) is None:
                self._note(server, None)
                continue
            self._note(server, trouble.while_retrying())
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), next(waits))
            with contextlib.suppress(OSError):
                await self.refresh()
        del self._rounds[server]
        self._note(server, None)

    async def _send_in_order(self, letters: list[Letter], server: Server) -> UnreachableError | None:
        """The one rule for what is tried again. Returns why something must be."""
        trouble: UnreachableError | None = None
        for letter in (letter for letter in letters if letter in self.letters):
            try:
                try:
                    await self._senders[letter.kind](letter, server)
                except RefusedError as refusal:
                    if refusal.may_pass:
                        return UnreachableError()
                    await self._replace(
                        letter, replace(letter, refusal=refusal.body) if letter.label else None
                    )
                else:
                    await self.remove(letter)
            except ServerFaultError as fault:  # It may be this letter's doing, so the others go past it.
                trouble = fault
            except UnreachableError as error:
                return error
            except Exception:
                logging.getLogger(__name__).exception("A letter could not be sent")
                trouble = UnreachableError()
        return trouble

    async def _replace(self, letter: Letter, by: Letter | None) -> None:
        """A newer letter that has taken its place stays."""
        await self._stored.edit(letter.name, lambda now: by if now and now.id == letter.id else now)
        await self.refresh()

    def _note(self, server: str, trouble: str | None) -> None:
        others = {other: why for other, why in self.troubles.items() if other != server}
        self.troubles = others if trouble is None else {**others, server: trouble}


def _repeats(old: Letter | None, new: Letter) -> bool:
    return old is not None and old.server in ("", new.server) and not old.has_lapsed
