"""What has been entered in each open form, kept on the device until the form closes.

They are read once, at the start, so that a form has its draft when it is first drawn.
"""

from __future__ import annotations

import contextlib
import sys
from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias
from urllib.parse import quote

from app.state.collection import Collection, StoredValue
from core.codec.marks import Longest

KEPT_SECONDS = 7 * 24 * 3600
AnyText: TypeAlias = Annotated[str, Longest(sys.maxsize)]


@dataclass(frozen=True)
class StoredDraft(StoredValue):
    PREFIX = "draft/"

    entered: AnyText
    """As JSON, which only its form can read."""
    at: float
    basis: AnyText = ""
    """What the form was opened on. The draft is no use once that has changed."""
    route: AnyText = ""
    """Where the next start goes on."""


class Drafts:
    def __init__(self, stored: Collection[StoredDraft]) -> None:
        self._stored = stored
        self._held: dict[str, StoredDraft] = {}
        self._unstored: set[str] = set()

    async def load(self, now: float) -> None:
        found = await self._stored.all()
        self._held = {key: draft for key, draft in found.items() if abs(now - draft.at) < KEPT_SECONDS}
        self._unstored = found.keys() - self._held.keys()
        await self.store()

    def get(self, name: str) -> StoredDraft | None:
        return self._held.get(_key(name))

    def put(self, name: str, draft: StoredDraft | None) -> None:
        """It holds at once, and lasts once `store` has run."""
        old = self._held.pop(key := _key(name), None)
        if draft:
            self._held[key] = draft
        if draft != old:
            self._unstored.add(key)

    async def take_route(self, since: float) -> str | None:
        """Of the form filled in last, if later than `since`. A form that has gone is tried only once."""
        open_ones = {key: draft for key, draft in self._held.items() if draft.route and draft.at > since}
        self._held |= {key: replace(draft, route="") for key, draft in open_ones.items()}
        self._unstored |= open_ones.keys()
        await self.store()
        return max(open_ones.values(), key=lambda draft: draft.at).route if open_ones else None

    async def store(self) -> None:
        """Only the newest of each is written, however quick the typing."""
        while self._unstored:
            draft = self._held.get(key := self._unstored.pop())
            with contextlib.suppress(OSError):  # The form still has it, and saving says what is wrong.
                await (self._stored.put(key, draft) if draft else self._stored.remove(key))


def _key(name: str) -> str:
    return quote(name, safe="")
