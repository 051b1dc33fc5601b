"""Taking the union with the server's set.

A version waits until the server has given it back. So no reply needs to arrive, and after a full fetch
what waits is exactly what the server lacks.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from core import codec
from core.club.players import is_named
from core.documents import kinds
from core.documents.device.copy import Copy, Held
from core.documents.device.line import Call, Line, Save, ServerSaidNoError
from core.documents.device.membership import Trouble
from core.documents.device.parcels import bare
from core.errors import Refusal
from core.messages.club import MAX_MEMBER_NAME, Joined, NewKey, NewMember
from core.messages.common import OnlyId
from core.messages.documents import Page, SentDocuments, Version

_BATCH_VERSIONS, _BATCH_BYTES = 200, 400_000
_FOR_ONE_VERSION, _FULL = (403, 413, 422), 409


@dataclass
class Synced:
    lapsed: list[Version] = field(default_factory=list)
    """Keeper's changes that the keeper turned out not to have made, or that came too late to be hers."""
    refused: list[tuple[Version, ServerSaidNoError]] = field(default_factory=list)
    """They stay on the device, and are sent again at the next sync."""
    is_keeper_no_more: bool = False


async def sync(copy: Copy, call: Call, save: Save) -> Synced:
    """Safe to cut off anywhere. Any other no from the server is raised, and means "try again later".

    If the membership then has a `trouble`, only a person can mend it.
    """
    return await _Sync(copy, call, save).run()


async def enrol(copy: Copy, call: Call, invitation: str) -> None:
    """Gets this device a token of its own."""
    club = copy.membership
    asking = NewMember(
        club.me or f"{_likely_owner(copy)}?",
        club.request_id("member", club.code, invitation),
    )
    joined = codec.read(Joined, await Line(call, club.code, invitation).ask("POST", "/members", asking))
    copy.membership = replace(copy.membership, member=joined.member, token=joined.token, invitation="")


def _likely_owner(copy: Copy) -> str:
    """For a phone that joined before anyone was asked: who played in most of the matches that it kept."""
    kept = (one.version.summary for one in copy.held if one.version.device == copy.membership.device)
    names = Counter(name for match in kept if match for name in match.people if is_named(name))
    return max(names, key=names.__getitem__, default="")[: MAX_MEMBER_NAME - 1]


class _Sync:
    def __init__(self, copy: Copy, call: Call, save: Save) -> None:
        self._copy, self._call, self._save = copy, call, save
        self._synced = Synced()

    @property
    def _line(self) -> Line:
        return Line.of(self._copy.membership, self._call)

    async def run(self) -> Synced:
        copy, has_started_over = self._copy, False
        while copy.membership.code:
            try:
                await self._exchange()
            except ServerSaidNoError as no:
                club = copy.membership
                if no.code == "stale_cursor" and not has_started_over:
                    has_started_over = True
                    await self._note(cursor="", filling=club.filling + 1, owes_repairs=True)
                elif no.code == "bad_token" and club.key:
                    self._synced.is_keeper_no_more = True
                    await self._note(key="", is_keeper=False)
                elif no.code in ("bad_token", "token_revoked", "unknown_code"):
                    await self._note(
                        trouble=Trouble.CLUB_GONE if no.code == "unknown_code" else Trouble.SHUT_OUT
                    )
                    break
                else:
                    raise
            else:
                await self._note(trouble=None)
                break
        return self._synced

    async def _exchange(self) -> None:
        copy = self._copy
        if copy.membership.owes_new_key and (key := copy.membership.key):
            made = await self._line.ask("POST", "/key", OnlyId(copy.membership.request_id("key", key)))
            await self._note(key=codec.read(NewKey, made).token, owes_new_key=False)
        if not copy.membership.token and (invitation := copy.membership.key or copy.membership.invitation):
            await enrol(copy, self._call, invitation)
            await self._save()
        await self._repair()
        await self._fetch()
        # To a person, an erasure and the note that is left of it are one change.
        lapsed = [version for version in copy.lapse() if version.kind not in (kinds.TRACE, kinds.FORGOTTEN)]
        self._synced.lapsed += lapsed
        if any(version.erases for version in lapsed):
            # What it erased here is to be had again.
            await self._note(cursor="")
            await self._fetch()
        if waiting := copy.waiting:
            await self._send(waiting)
            await self._fetch()

    async def _repair(self) -> None:
        """A restored server has let back in all who were shut out since, and their invitation works."""
        club = self._copy.membership
        if club.owes_repairs and club.key:
            for member in club.shut_out:
                try:
                    await self._line.ask("DELETE", f"/members/{member}")
                except ServerSaidNoError as no:
                    if no.code != "unknown_member":
                        raise
            await self._line.ask("POST", "/revoke" if club.may_have_revoked else "/invitation")
            if not await Line(self._call, club.code, club.token).opens():
                await enrol(self._copy, self._call, club.key)
        await self._note(owes_repairs=False)

    async def _fetch(self) -> None:
        copy = self._copy
        is_first_fill = not copy.membership.cursor
        while True:
            asked = copy.membership
            page = codec.read(Page, await self._line.ask("GET", f"/documents?since={quote(asked.cursor)}"))
            if copy.membership.filling != asked.filling:
                continue  # It has joined again meanwhile.
            copy.put(
                Held(version, copy.arrival(version, is_first_fill=is_first_fill), asked.filling)
                for version in map(_summarised, page.documents)
            )
            await self._note(cursor=page.cursor)
            if not page.documents:
                return

    async def _send(self, versions: list[Version]) -> None:
        """Removals and erasures go first and apart: they are taken even by a club that is full."""
        for adds in (False, True):
            for batch in _batches([version for version in versions if version.adds == adds]):
                if not await self._post(batch):
                    return

    async def _post(self, batch: Sequence[Version]) -> bool:
        """False if the club is full. One version that is refused holds up no other."""
        try:
            await self._line.ask("POST", "/documents", SentDocuments(bare(batch)))
        except ServerSaidNoError as no:
            if no.code is None or no.status not in (*_FOR_ONE_VERSION, _FULL):
                raise
            if no.status != _FULL and (half := len(batch) // 2):
                return await self._post(batch[:half]) and await self._post(batch[half:])
            self._synced.refused += [(version, no) for version in batch]
            return no.status != _FULL
        return True

    async def _note(self, **changes: object) -> None:
        before = self._copy.membership
        self._copy.membership = replace(before, **changes)  # type: ignore[arg-type]
        if self._copy.membership != before or self._copy.has_unsaved:
            await self._save()


def _summarised(version: Version) -> Version:
    """A server's summary spares a replay. A match that only a later Bones can read is held without one."""
    if version.kind == kinds.MATCH and version.body and version.summary is None:
        with suppress(Refusal):
            return kinds.checked(version)
    return version


def _batches(versions: list[Version]) -> Iterator[list[Version]]:
    batch: list[Version] = []
    size = 0
    for version in versions:
        batch.append(version)
        size += len(version.body.text) if version.body else 0
        if len(batch) == _BATCH_VERSIONS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
