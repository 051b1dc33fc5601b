"""A device's requests to its club's server. The app gives the one function that sends them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from core import codec
from core.documents.device.membership import Membership

Call: TypeAlias = Callable[[str, str, object, str], Awaitable[tuple[int, object]]]
"""From a method, a path under /api/v1, a JSON body or None, and a token or "", to a status and JSON.

It raises what it likes when the server can't be reached.
"""
Save: TypeAlias = Callable[[], Awaitable[None]]
"""Stores the copy's unsaved versions, and then its membership."""


class ServerSaidNoError(Exception):
    def __init__(self, status: int, reply: object) -> None:
        super().__init__(status, reply)
        self.status, self.reply = status, reply if isinstance(reply, dict) else {}
        self.code = self.reply.get("error")
        """None if it wasn't Bones that answered, but a hotel's Wi-Fi or a proxy."""


@dataclass(frozen=True)
class Line:
    """To one club, under one token."""

    call: Call
    code: str
    token: str

    @classmethod
    def of(cls, club: Membership, call: Call) -> Line:
        return cls(call, club.code, club.key or club.token)

    async def ask(self, method: str, path: str = "", body: object = None) -> object:
        address = f"clubs/{self.code}{path}" if self.code else "clubs"
        status, reply = await self.call(method, address, body and codec.write(body), self.token)
        if status not in range(200, 300):
            raise ServerSaidNoError(status, reply)
        return reply

    async def opens(self) -> bool:
        """Whether the token is still good."""
        try:
            return bool(self.token and await self.ask("GET"))
        except ServerSaidNoError as no:
            if no.code != "bad_token":
                raise
            return False
