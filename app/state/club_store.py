"""This device's copy of its club, in storage: a key for each version, and then one for the membership.

Each tab holds a copy in memory. Versions only add up, so tabs need agree on the membership alone.
"""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace

import flet as ft

from app.device.storage import Storage
from app.state.club import MEMBERSHIP
from app.state.collection import StoredValue
from app.state.matches import ChangedElsewhereError
from app.state.turns import in_turns
from core import codec
from core.documents.club import Club
from core.documents.device.copy import Copy
from core.documents.device.membership import Membership
from core.documents.edits import Edits
from core.documents.versions import digest
from core.errors import Refusal
from core.messages.documents import Version

_AT_ONCE = 100


def random_id() -> str:
    return secrets.token_hex(8)


def new_copy(membership: Membership) -> Copy:
    return Copy(membership, random_id, time.time)


@dataclass(frozen=True)
class StoredClub(StoredValue):
    PREFIX = MEMBERSHIP

    membership: Membership
    since: float = 0
    """This device's matches that began earlier stay its own."""
    synced_at: float | None = None
    saved: str = ""
    """Random, and new with each write of versions."""
    changed: str = ""
    """The same, for those writes that change the club."""


class ClubStore(ft.Observable):
    def __init__(self, storage: Storage) -> None:
        self._storage, self._lock = storage, asyncio.Lock()
        self._copy: Copy | None = None
        self._text: str | None = None
        self.syncing, self._showing = asyncio.Lock(), asyncio.Lock()
        self.is_open = False
        self._stored: StoredClub | None = None
        self.club: Club | None = None
        """For screens. It stands still while a sync brings page after page."""
        self.edits = 0
        """Rises with each change made in this tab that the club's server should hear of."""

    @property
    def copy(self) -> Copy | None:
        return self._copy

    @property
    def stored(self) -> StoredClub | None:
        return self._stored

    async def open(self) -> Copy | None:
        """With all that another tab has stored. None if this device is in no club."""
        async with self._lock:
            await self._catch_up()
        if not self.syncing.locked():
            await self.show()
        return self._copy

    async def show(self) -> None:
        async with self._showing:
            if club := self._copy.club if self._copy else None:
                await in_turns(club.steps(self.club))
            self.club, self.is_open = club, True

    async def adopt(self, copy: Copy, since: float) -> None:
        """Makes it this device's club."""
        async with self._lock:
            await self._catch_up()
            if self._copy is not None:
                raise ChangedElsewhereError
            await self._load(copy)
            await self._write_versions(copy)
            text = codec.dumps(StoredClub(copy.membership, since, None, random_id(), random_id()))
            if not await self._storage.swap(MEMBERSHIP, self._text, text):
                raise ChangedElsewhereError
            self._copy = copy
            self._note(text, codec.loads(StoredClub, text))
        await self.note_edit()

    async def edit(self, make: Callable[[Edits], list[Version]]) -> None:
        if (copy := await self.open()) is None:
            raise ChangedElsewhereError
        if copy.edit(make):
            await self.save(copy)
            await self.note_edit()

    async def note_edit(self) -> None:
        self.edits += 1
        await self.show()

    async def save(self, copy: Copy, also: Mapping[str, str | None] = {}, **noted: float) -> None:
        """`also` is written after the versions. `noted` are fields of `StoredClub`."""
        async with self._lock:
            stamps: dict[str, str] = {}
            while True:
                await self._catch_up()
                if self._copy is not copy or self.stored is None:
                    raise ChangedElsewhereError
                if also and not copy.has_unsaved:
                    await self._storage.write(also)
                stamps |= await self._write_versions(copy, also)
                # Nothing is awaited since the last version was written, so no cursor runs ahead of them.
                stored = replace(self.stored, membership=copy.membership, **stamps, **noted)  # type: ignore[arg-type]
                text = codec.dumps(stored)
                if text == self._text or await self._storage.swap(MEMBERSHIP, self._text, text):
                    self._note(text, stored)
                    return

    async def leave(self) -> None:
        async with self._lock:
            await self._storage.write(dict.fromkeys([MEMBERSHIP, *await self._storage.keys("club/")]))
        await self.open()
        await self.show()

    async def _write_versions(self, copy: Copy, also: Mapping[str, str | None] = {}) -> dict[str, str]:
        stamps = {}
        while copy.has_unsaved:
            texts = copy.unsaved()
            await self._storage.write({_key(copy, name): text for name, text in texts.items()} | dict(also))
            copy.saved(texts)
            stamps["saved"] = random_id()
        if copy.changed_keys:
            copy.changed_keys.clear()
            stamps["changed"] = random_id()
        return stamps

    async def _catch_up(self) -> None:
        if (text := await self._storage.get(MEMBERSHIP)) == self._text:
            return
        before, now, copy = self.stored, None, self._copy
        with contextlib.suppress(Refusal):  # Joining again mends it, and finds the versions still there.
            now = codec.loads(StoredClub, text or "")
        if now is None:
            copy = None
        elif copy is None or before is None or before.membership.device != now.membership.device:
            copy = new_copy(now.membership)
            await self._load(copy)
            copy.changed_keys.clear()
        else:
            if now.saved != before.saved:
                await self._load_what_is_new(copy, now.membership)
            copy.membership = _with_both(before.membership, copy.membership, now.membership)
        self._copy = copy
        self._note(text, now)

    def _note(self, text: str | None, stored: StoredClub | None) -> None:
        before, self._text, self._stored = self._stored, text, stored
        # No screen is drawn again for each page that a sync brings.
        is_page = before and stored and before.membership.cursor != stored.membership.cursor
        if stored != before and not (is_page and self.syncing.locked()):
            self.notify()  # type: ignore[no-untyped-call]

    async def _load_what_is_new(self, copy: Copy, membership: Membership) -> None:
        """With those that wait here, which the other tab may have sent."""
        own_changes = set(copy.changed_keys)
        settled = {_key(copy, one.name) for one in copy.held if one.confirmed == membership.filling}
        keys = {*await self._storage.keys(_prefix(copy))} - settled
        if len(keys) > _AT_ONCE:
            await self._load(copy, keys.__contains__)
        else:
            copy.load([text for key in keys if (text := await self._storage.get(key))])
        if not own_changes and not copy.has_unsaved:
            copy.changed_keys.clear()

    async def _load(self, copy: Copy, is_wanted: Callable[[str], bool] = bool) -> None:
        for folder in "0123456789abcdef":
            texts = await self._storage.items(f"{_prefix(copy)}{folder}/")
            await in_turns(map(copy.load, ([text] for key, text in texts.items() if is_wanted(key))))


def _prefix(copy: Copy) -> str:
    """So that a tab that writes on after another has left the club spoils no other."""
    return f"club/version/{digest(copy.membership.club)[:8]}/"


def _key(copy: Copy, name: str) -> str:
    """In 16 folders, since reading a big club in one go would hold up taps."""
    return f"{_prefix(copy)}{name[0]}/{name[1:]}"


def _with_both(before: Membership, ours: Membership, theirs: Membership) -> Membership:
    """What this tab has changed, over what another has."""
    names = (field.name for field in fields(Membership))
    return replace(
        theirs,
        **{name: getattr(ours, name) for name in names if getattr(ours, name) != getattr(before, name)},
    )
