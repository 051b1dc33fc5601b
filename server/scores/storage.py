"""A live score as a row."""

import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, or_, select, update

from server.store.database import Database, Notification, Write
from server.store.models import Score

CHANGED = "score"
"""The topic of notifications about a live score."""
KEPT_SECONDS = 7 * 24 * 3600


def first_rows(code: str, token: str) -> list[Write]:
    return [Score(code=code, token=token, version=0, expires_at=time.time() + KEPT_SECONDS)]


def revocation(code: str, copy_view: Callable[[ColumnElement[Any]], Write]) -> list[Write]:
    """Stops the sharing, and leaves no token that fits.

    `copy_view` is given the last view, read once the row is locked, so that it misses no acknowledged record.
    """
    score = update(Score).where(col(Score.code) == code)
    return [
        score.values(token="", expires_at=None),
        copy_view(select(Score.view).where(Score.code == code).scalar_subquery()),
        score.values(view=None),
    ]


class ScoreStorage:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, code: str) -> Score | None:
        return await self._database.first(select(Score).where(Score.code == code))

    async def save(self, code: str, version: int, view: str) -> None:
        """Changes nothing if this version or a later one is stored, or if the sharing has stopped."""
        is_newer = or_(col(Score.version) < version, col(Score.view).is_(None))
        score = update(Score).where(col(Score.code) == code, col(Score.expires_at).is_not(None), is_newer)
        await self._database.commit(
            score.values(version=version, view=view, expires_at=time.time() + KEPT_SECONDS),
            notifications=[Notification(CHANGED, code)],
        )

    async def erase(self, code: str) -> None:
        await self._erase(col(Score.code) == code, [code])

    async def erase_expired(self) -> list[str]:
        """Returns their codes."""
        is_expired = col(Score.expires_at) <= time.time()
        if codes := list(await self._database.read(select(Score.code).where(is_expired))):
            await self._erase(is_expired, codes)
        return codes

    async def _erase(self, which: ColumnElement[bool], codes: list[str]) -> None:
        await self._database.commit(
            update(Score).where(which).values(view=None, expires_at=None),
            notifications=[Notification(CHANGED, code) for code in codes],
        )
