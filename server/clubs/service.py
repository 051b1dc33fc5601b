"""Who may do what at a club, and what its documents add up to."""

import asyncio
import hmac
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from sqlmodel import Session

from core import codec
from core.club.ladder import Ladder, Standing
from core.documents import kinds
from core.documents.club import Club as Contents
from core.documents.errors import NotKeeper
from core.documents.forgetting import all_blanked, forgotten_in
from core.documents.versions import changed_by
from core.errors import Refusal
from core.messages import match_file
from core.messages.documents import Body, Version
from server.api.refusals import BadToken
from server.api.replies import encode
from server.api.services import Services
from server.api.tokens import fingerprint, new_id
from server.clubs import versions
from server.clubs.storage import ClubStorage
from server.store.models import Club

KIND = "club"
KEEPER = "keeper"
"""The device of what is sent with the key, and names none."""
_CLUBS_KEPT = 8
_LINK_LENGTH = 20
_KEYS_AHEAD = 20

T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    club: Club
    member: str
    """Blank for one who has only the invitation."""

    @property
    def is_keeper(self) -> bool:
        return self.member == KEEPER


@dataclass
class Results:
    """A club up to one position."""

    position: int
    contents: Contents
    _ladders: dict[tuple[int | None, bool], list[Standing]] = field(default_factory=dict)

    def after(self, new: Sequence[Version], position: int) -> "Results":
        documents = all_blanked(self.contents.documents, forgotten_in(new, erases=True))
        return Results(position, Contents({**documents, **changed_by(documents, new)}))

    def standings(self, season: int | None = None, *, of_pairs: bool) -> list[Standing]:
        if (season, of_pairs) not in self._ladders:
            ladder = Ladder.of(self.contents.season(season), self.contents.players, of_pairs=of_pairs)
            self._ladders[season, of_pairs] = ladder.standings
        return self._ladders[season, of_pairs]

    def export(self) -> bytes:
        """A collection of matches. No record is replayed for it."""
        contents = self.contents
        matches = (match for match in contents.all_matches if not match.removed)
        return encode(
            {
                "format": match_file.COLLECTION_FORMAT,
                "version": match_file.VERSION,
                "players": codec.write(contents.players),
                "seasons": contents.seasons,
                "matches": [{**codec.write(one.version.body, Body), "id": one.id} for one in matches],
            }
        )


class ClubService:
    def __init__(self, services: Services) -> None:
        self.storage = ClubStorage(services.database)
        self._database, self._issuer = services.database, services.issuer
        self._working = asyncio.Lock()
        self._results: dict[tuple[str, str], Results] = {}

    def invitation(self, club: Club) -> str:
        return self._issuer.derive("club member", club.invitations)[: 2 * _LINK_LENGTH]

    def ladder_link(self, club: Club) -> str:
        return self._issuer.derive("club reader", club.links)[:_LINK_LENGTH]

    def is_ladder_link(self, club: Club, link: str) -> bool:
        return link.isascii() and hmac.compare_digest(link, self.ladder_link(club))

    async def caller(self, club: Club, token: str) -> Caller:
        if token == club.key:
            return Caller(club, KEEPER)
        if token == fingerprint(self.invitation(club)):
            return Caller(club, "")
        if member := await self.storage.member_with(club.code, token):
            return Caller(club, member.member)
        if token not in map(fingerprint, self.later_keys(club.key)):
            raise BadToken
        await self._catch_up(club.code, token)
        return Caller(club, KEEPER)

    async def add_member(self, code: str, name: str, request_id: str) -> tuple[str, str]:
        """Its id and its token."""
        member = self._issuer.derive("club device", code, request_id)[:16]
        token = self._issuer.derive("club device token", code, request_id)
        await self.storage.add_member(code, member, fingerprint(token), name)
        return member, token

    def later_keys(self, key: str) -> Iterator[str]:
        """Those that follow the key with this fingerprint, each from the one before.

        So a server that was restored knows the keys that it has given since its backup.
        """
        for _later in range(_KEYS_AHEAD):
            yield (following := self._issuer.derive("club key", key))
            key = fingerprint(following)

    async def replace_key(self, code: str, token: str, request_id: str) -> str:
        """The old key may repeat the request, or a lost reply would lock the keeper out."""
        key, request = next(self.later_keys(token)), fingerprint(token, request_id)

        def replace_it(_session: Session, club: Club) -> None:
            if token == club.key:
                _set_key(club, fingerprint(key), token, request)
            elif request != club.key_request:
                raise BadToken

        await self.storage.change(code, replace_it)
        return key

    async def new_key(self, code: str) -> str:
        """For the host to give to a keeper who has lost hers."""

        def replace_it(_session: Session, club: Club) -> str:
            # After a restore, the lost phone may have one of the keys that follow.
            key = new_id() if club.key_is_restored else next(self.later_keys(club.key))
            _set_key(club, fingerprint(key))
            return key

        return await self.storage.change(code, replace_it)

    async def _catch_up(self, code: str, token: str) -> None:
        def take_key(_session: Session, club: Club) -> None:
            if token in map(fingerprint, self.later_keys(club.key)):
                _set_key(club, token)
            elif token != club.key:
                raise BadToken

        await self.storage.change(code, take_key)

    async def store(self, caller: Caller, sent: Sequence[Version]) -> int:
        """All of them, or none. Gives how many were new."""
        checked = await asyncio.to_thread(lambda: [_checked(version, caller) for version in sent])
        return await self.storage.change(
            caller.club.code, lambda session, club: versions.store(session, club, checked, caller.member)
        )

    async def page(self, club: Club, cursor: str) -> bytes:
        return await self._database.read_with(lambda session: versions.page(session, club, cursor))

    async def derive(self, club: Club, work: Callable[[Results], T]) -> T:
        """One at a time and off the event loop, so that a hall of readers waits for one result."""
        async with self._working:
            results = self._results.pop(name := (club.code, club.epoch), None) or Results(0, Contents({}))
            if (start := results.position) < club.version:
                new = await self._database.read_with(
                    lambda session: versions.stored_since(session, club.code, start)
                )
                results = await asyncio.to_thread(results.after, new, club.version)
            self._results = dict([*self._results.items(), (name, results)][-_CLUBS_KEPT:])
            return await asyncio.to_thread(work, results)


def _set_key(club: Club, key: str, previous: str = "", request: str = "") -> None:
    club.key, club.previous_key, club.key_request, club.key_is_restored = key, previous, request, False


def _checked(sent: Version, caller: Caller) -> Version:
    """What it says of being the keeper's counts only with the key."""
    # With the key and no word on it, a correction is the keeper's, and so can bring a match back.
    is_keepers = caller.is_keeper and (bool(sent.replaces) if sent.keeper is None else sent.keeper)
    try:
        version = kinds.checked(replace(sent, keeper=is_keepers))
    except Refusal as refusal:
        refusal.details.setdefault("key", sent.key)
        raise
    if version.keeper and not caller.is_keeper:
        raise NotKeeper
    return version
