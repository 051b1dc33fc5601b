"""The short codes that tables and scores share: handing them out, and keeping them from being guessed."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from starlette.requests import Request

from core.table.public import CODE_LENGTH, CODE_LETTERS, tidy_code
from server.api import limits
from server.api.limits import MISSES, OPEN_PER_ADDRESS, Limiter, address_of
from server.api.refusals import BadToken, IdReused, TokenRevoked, UnknownCode
from server.api.seen import Seen
from server.api.tokens import Receipt, TokenIssuer, fingerprint, required_bearer
from server.store.codes import CodedModel, code_of_request, count_open, find_code
from server.store.database import Database, Notification, Write
from server.store.deletion import DELETED
from server.store.errors import Conflict, DatabaseUnavailableError
from server.store.models import Code
from server.store.peers import Peers

_USED = "code used"
"""The topic of the notification that an address, its detail, has a right code."""
_ATTEMPTS = 10


class Codes:
    def __init__(self, database: Database, peers: Peers, limiter: Limiter, issuer: TokenIssuer) -> None:
        self._database, self._peers, self._limiter, self._issuer = database, peers, limiter, issuer
        # Apart, so that no number of wrong codes makes it forget a right one.
        self._right, self._wrong = Seen(), Seen()
        peers.subscribe(_USED, lambda used, _sender: self._right.add(used.detail, used.code))

    @contextmanager
    def guarded(self, request: Request, typed: str, *, proves_token: bool = False) -> Iterator[str]:
        """Around the look-up of a code. Each new wrong code or token uses up some of an allowance.

        With that gone a right code is refused too, or the guessing could go on. A good token passes, and
        so does a code that the address has used before, so that a guesser in the hall stops nobody's game.
        """
        address, code = address_of(request), tidy_code(typed)
        try:
            if len(code) != CODE_LENGTH or not (code.isascii() and code.isalnum()):
                raise UnknownCode
            yield code
        except UnknownCode:
            # A tab left open on a code that has since ended is no guess.
            if not self._right.has(address, code):
                self._count_wrong(address, code)
            raise
        except BadToken:
            self._count_wrong(address, code, request.headers.get("authorization"))
            raise
        if not (proves_token or self._right.has(address, code)):
            self._limiter.check(MISSES, address)
        self.note_right(request, code)

    def note_right(self, request: Request, code: str) -> None:
        """From now on this address may use the code, on any server, whatever else it has got wrong."""
        if self._limiter.enabled:
            if not self._right.has(address := address_of(request), code):
                self._peers.broadcast(Notification(_USED, code, address))
            self._right.add(address, code)

    def _count_wrong(self, address: str, *guess: str | None) -> None:
        if not self._wrong.has(address, short := fingerprint(*guess)[:16]):
            # One that is refused here isn't kept, or asking twice would tell it from a right code.
            self._limiter.spend(MISSES, address)
        self._wrong.add(address, short)

    async def kind_of(self, code: str) -> str:
        if (found := await find_code(self._database, code)) is None or found.kind == DELETED:
            raise UnknownCode
        return found.kind

    async def claim(
        self,
        request: Request,
        kind: str,
        home: CodedModel | None,
        receipt: Receipt,
        rows: Callable[[str], list[Write]],
        notifications: Sequence[Notification] = (),
    ) -> str:
        """A new code, committed with its first rows; or the code that this request got before.

        `home` has a row for each code of this kind, and those still open count against the address. A
        tournament's hundreds of matches must not: they have none, and count against their card or key.
        Raises Conflict if one of `rows` has lost a race of its own.
        """
        if code := await self._claimed_by(receipt):
            self.note_right(request, code)
            return code
        address = address_of(request)
        owner = "" if home is None else self._issuer.derive("address", address)
        if home is None:
            self._limiter.spend(limits.MATCH_CODES, required_bearer(request))
            self._limiter.spend(limits.MATCH_CODES_OF_ALL, address)
        else:
            self._limiter.spend(limits.CREATIONS, address)
            count = await count_open(self._database, home, owner)
            self._limiter.check_open(f"{kind}s", count, OPEN_PER_ADDRESS)
        for _attempt in range(_ATTEMPTS):
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            row = Code(
                code=code, kind=kind, owner=owner, request=receipt.key, body=receipt.body, at=time.time()
            )
            try:
                await self._database.commit(row, *rows(code), notifications=notifications)
            except Conflict:
                if claimed_by_copy := await self._claimed_by(receipt):
                    return claimed_by_copy
                if await find_code(self._database, code) is None:
                    raise
            else:
                self.note_right(request, code)
                return code
        raise DatabaseUnavailableError

    async def _claimed_by(self, receipt: Receipt) -> str | None:
        found = await code_of_request(self._database, receipt.key)
        if found is not None and found.body != receipt.body:
            raise IdReused
        if found is not None and found.kind == DELETED:
            raise TokenRevoked
        return found.code if found else None
