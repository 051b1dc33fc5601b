"""The short codes that tables and scores share: handing them out, and keeping them from being guessed."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from starlette.requests import Request

from core.public_table import CODE_LENGTH, CODE_LETTERS, tidy_code
from server.api.limits import CREATIONS, MISSES, OPEN_PER_ADDRESS, Limiter, address_of
from server.api.refusals import BadToken, IdReused, UnknownCode
from server.api.tokens import Receipt, TokenIssuer
from server.store.codes import CodedModel, code_of_request, count_open, find_code
from server.store.database import Database, Notification, Write
from server.store.errors import Conflict, DatabaseUnavailableError
from server.store.models import Code

_ATTEMPTS = 10


class Codes:
    def __init__(self, database: Database, limiter: Limiter, issuer: TokenIssuer) -> None:
        self._database, self._limiter, self._issuer = database, limiter, issuer

    @contextmanager
    def guarded(self, request: Request, typed: str, *, proves_token: bool = False) -> Iterator[str]:
        """Around the look-up of a code. Wrong codes and tokens use up an allowance.

        With that gone a right code is refused too, or the guessing could go on. A good token
        always passes, so that a guesser in the hall stops nobody's game.
        """
        address, code = address_of(request), tidy_code(typed)
        try:
            if len(code) != CODE_LENGTH or not (code.isascii() and code.isalnum()):
                raise UnknownCode
            yield code
        except (UnknownCode, BadToken):
            self._limiter.spend(MISSES, address)
            raise
        if not proves_token:
            self._limiter.check(MISSES, address)

    async def kind_of(self, code: str) -> str:
        if (found := await find_code(self._database, code)) is None:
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

        `home` has a row for each code of this kind, whose `wake_at` is null once it is closed. Without
        it the code isn't counted against the address, as a tournament's hundreds of matches must not be.
        Raises Conflict if one of `rows` has lost a race of its own.
        """
        if code := await self._claimed_by(receipt):
            return code
        address = address_of(request)
        owner = "" if home is None else self._issuer.derive("address", address)
        self._limiter.spend(CREATIONS, address)
        if home is not None:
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
                return code
        raise DatabaseUnavailableError

    async def _claimed_by(self, receipt: Receipt) -> str | None:
        found = await code_of_request(self._database, receipt.key)
        if found is not None and found.body != receipt.body:
            raise IdReused
        return found.code if found else None
