"""Which club a device is in, and how it stands with the club's server, if there is one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from core.codec.marks import Longest, json_object
from core.documents.versions import digest


class Trouble(StrEnum):
    SHUT_OUT = "shut_out"
    """The server doesn't know this device. It scans an invitation again, and keeps what waits."""
    CLUB_GONE = "club_gone"
    """The server doesn't have the club. Its keeper can put it there again, or on another."""


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class Membership:
    club: str
    name: str
    device: str
    """In each version that this device makes."""
    secret: str
    """The ids of its requests come from this, so that one whose reply was lost can be sent again."""
    is_keeper: bool = False
    me: str = ""
    """The answer to "Which of these is you?"."""
    server: Annotated[str, Longest(2000)] = ""
    code: str = ""
    """Blank for a club that has no server, or whose server hasn't answered yet."""
    invitation: str = ""
    """Held only until it has been exchanged for a token."""
    member: str = ""
    token: str = ""
    key: str = ""
    owes_new_key: bool = False
    """The key came by a link, which must then stop working."""
    cursor: str = ""
    filling: int = 1
    """Rises each time that the server may have lost something: a restore, a move, a new scan."""
    shut_out: tuple[str, ...] = ()
    """The members whom a restored server must be told again to shut out."""
    may_have_revoked: bool = False
    """This keeper cancelled the ladder's link, or an earlier one may have. A restore mustn't revive it."""
    owes_repairs: bool = False
    trouble: Trouble | None = None

    @property
    def owes_start(self) -> bool:
        return bool(self.server and self.is_keeper and not self.code)

    def at_address(self, server: str, code: str, key: str = "") -> Membership:
        """With nothing that the last server gave or was owed."""
        own = self.club, self.name, self.device, self.secret, self.is_keeper, self.me
        return Membership(*own, server=server, code=code, key=key, filling=self.filling + 1)

    def request_id(self, *about: str) -> str:
        return digest(self.secret, *about)


def new_membership(name: str, random_id: Callable[[], str], *, club: str = "") -> Membership:
    """Of the club with that id; or with none, of a new club, as its keeper."""
    return Membership(club or random_id(), name, random_id(), random_id() + random_id(), is_keeper=not club)
