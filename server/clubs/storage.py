"""A club and its members as rows. Each change first locks the club's row, so servers take turns."""

import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlmodel import Session, col, func, select, update

from server.api.refusals import TokenRevoked, UnknownCode
from server.api.tokens import new_id
from server.clubs.refusals import TooManyMembers, UnknownMember
from server.clubs.versions import move_cursors_on
from server.store.database import Database, Write, retry_on_conflict
from server.store.models import Club, ClubMember

MAX_MEMBERS = 1000

T = TypeVar("T")


def first_rows(code: str, name: str, club_id: str, key: str) -> list[Write]:
    salts: dict[str, Any] = {"links": new_id(), "invitations": new_id(), "epoch": new_id()}
    return [Club(code=code, name=name, club_id=club_id, key=key, changed_at=time.time(), **salts)]


class ClubStorage:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def club(self, code: str) -> Club:
        if (club := await self.database.first(select(Club).where(Club.code == code))) is None:
            raise UnknownCode
        return club

    async def clubs(self, most: int) -> Sequence[Club]:
        """Those that changed last."""
        return await self.database.read(select(Club).order_by(col(Club.changed_at).desc()).limit(most))

    async def member_with(self, code: str, token: str) -> ClubMember | None:
        return await self.database.first(select(ClubMember).filter_by(code=code, token=token, shut_out=False))

    async def members(self, code: str) -> Sequence[ClubMember]:
        return await self.database.read(
            select(ClubMember).filter_by(code=code).order_by(col(ClubMember.joined))
        )

    async def add_member(self, code: str, member: str, token: str, name: str) -> None:
        count = select(func.count()).select_from(ClubMember).filter_by(code=code, shut_out=False)

        def add(session: Session, _club: Club) -> None:
            if (known := session.get(ClubMember, (code, member))) is None:
                if session.exec(count).one() >= MAX_MEMBERS:
                    raise TooManyMembers(most=MAX_MEMBERS)
                session.add(ClubMember(code=code, member=member, token=token, name=name, joined=time.time()))
            elif known.shut_out:
                raise TokenRevoked

        await self.change(code, add)

    async def shut_out(self, code: str, member: str) -> None:
        """That device has seen the invitation, which therefore goes too."""

        def shut(session: Session, club: Club) -> None:
            if not member.isprintable() or (row := session.get(ClubMember, (code, member))) is None:
                raise UnknownMember
            if not row.shut_out:
                row.shut_out, row.name, club.invitations = True, "", new_id()
                move_cursors_on(session, club)

        await self.change(code, shut)

    async def renew_links(self, code: str, *, ladder_too: bool) -> None:
        def renew(session: Session, club: Club) -> None:
            club.invitations, club.links = new_id(), new_id() if ladder_too else club.links
            move_cursors_on(session, club)

        await self.change(code, renew)

    async def change(self, code: str, edit: Callable[[Session, Club], T]) -> T:
        results: list[T] = []
        lock = update(Club).where(col(Club.code) == code).values(changed_at=time.time())

        def write(session: Session) -> None:
            session.exec(lock)
            if (club := session.get(Club, code)) is None:
                raise UnknownCode
            results.append(edit(session, club))

        await retry_on_conflict(lambda: self.database.commit_with(write, ()))
        return results[-1]
