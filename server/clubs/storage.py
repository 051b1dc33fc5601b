"""A club and its matches as rows. Each change first locks the club's row, so servers take turns."""

import time
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypeVar

from sqlmodel import Session, col, func, select, update

from core import codec
from core.match.record import Record
from core.match.summary import summarise
from core.text.json_text import MEGABYTE
from server.api.refusals import UnknownCode
from server.api.tokens import new_id
from server.clubs.refusals import ClubFull, UnknownClubMatch
from server.store.database import Database, Write, retry_on_conflict
from server.store.models import Club, ClubMatch

MAX_MATCHES = 10_000
# So that the export is within what the app imports.
MAX_BYTES = 48 * MEGABYTE
_NO_SETTINGS = '{"players":[],"seasons":[]}'

T = TypeVar("T")
Status: TypeAlias = Literal["stored", "known", "removed"]


def first_rows(code: str, name: str, key: str) -> list[Write]:
    return [
        Club(code=code, name=name, key=key, links=new_id(), settings=_NO_SETTINGS, changed_at=time.time())
    ]


class ClubStorage:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def club(self, code: str) -> Club:
        if (club := await self._database.first(select(Club).where(Club.code == code))) is None:
            raise UnknownCode
        return club

    async def summaries(self, code: str) -> Sequence[tuple[str, str | None]]:
        """Each with its sender."""
        query = select(ClubMatch.sender, ClubMatch.summary).where(ClubMatch.code == code)
        return await self._database.read_with(lambda session: session.exec(query).all())

    async def records(self, code: str) -> dict[str, str | None]:
        query = select(ClubMatch.match_id, ClubMatch.record).where(ClubMatch.code == code)
        return dict(await self._database.read_with(lambda session: session.exec(query).all()))

    async def put_match(self, code: str, record: Record, sender: str, version: int) -> Status:
        text, summary = codec.dumps(record), codec.dumps(summarise(record))
        count = select(func.count()).select_from(ClubMatch).where(ClubMatch.code == code)

        def put(session: Session, club: Club) -> Status:
            row = session.get(ClubMatch, (code, record.id))
            if row and (row.record is None or row.version >= version):
                return "known" if row.record else "removed"
            club.size += _size(text) - _size(row.record if row else None)
            if club.size > MAX_BYTES or (row is None and session.exec(count).one() >= MAX_MATCHES):
                raise ClubFull(matches=MAX_MATCHES, megabytes=MAX_BYTES // MEGABYTE)
            row = row or ClubMatch(code=code, match_id=record.id, sender=sender, version=version)
            row.version, row.summary, row.record = version, summary, text
            session.add(row)
            return "stored"

        return await self._change(code, put)

    async def remove_match(self, code: str, match_id: str) -> None:
        """Its row stays, empty, so that no phone can send it again."""

        def remove(session: Session, club: Club) -> None:
            if not match_id.isprintable() or (row := session.get(ClubMatch, (code, match_id))) is None:
                raise UnknownClubMatch
            club.size -= _size(row.record)
            row.summary = row.record = None

        await self._change(code, remove)

    async def set_settings(self, code: str, settings: str) -> None:
        await self._change(code, lambda _session, club: setattr(club, "settings", settings))

    async def renew_links(self, code: str) -> None:
        await self._change(code, lambda _session, club: setattr(club, "links", new_id()))

    async def _change(self, code: str, edit: Callable[[Session, Club], T]) -> T:
        results: list[T] = []
        lock = (
            update(Club)
            .where(col(Club.code) == code)
            .values(version=Club.version + 1, changed_at=time.time())
        )

        def write(session: Session) -> None:
            session.exec(lock)
            if (club := session.get(Club, code)) is None:
                raise UnknownCode
            results.append(edit(session, club))

        await retry_on_conflict(lambda: self._database.commit_with(write, ()))
        return results[-1]


def _size(record: str | None) -> int:
    return len(record.encode()) if record else 0
