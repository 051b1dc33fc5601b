"""Queries about the codes that tables, live scores and tournaments share."""

import time
from typing import TypeAlias

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, func, select

from server.store.database import Database
from server.store.models import Club, Code, Score, TableChange, TableHead, TournamentHead

CodedModel: TypeAlias = type[TableHead | Score | TournamentHead | Club]
"""Has a row for each code of its kind."""
# A tournament never expires, and one left in mid-play must not count for ever.
ABANDONED_SECONDS = 7 * 24 * 3600


async def find_code(database: Database, code: str) -> Code | None:
    return await database.first(select(Code).where(Code.code == code))


async def code_of_request(database: Database, request: str) -> Code | None:
    return await database.first(select(Code).where(Code.request == request))


async def count_open(database: Database, model: CodedModel, owner: str) -> int:
    count = select(func.count()).select_from(model).join(Code).where(Code.owner == owner, _is_open(model))
    return await database.first(count) or 0


def _is_open(model: CodedModel) -> ColumnElement[bool]:
    if model is TableHead:
        play = select(TableChange).where(TableChange.code == TableHead.code, TableChange.events != "[]")
        return and_(col(TableHead.due_at).is_not(None), play.exists())
    if model is Score:
        return col(Score.expires_at).is_not(None)
    used_at = Club.changed_at if model is Club else TournamentHead.under_way_at
    return col(used_at) > time.time() - ABANDONED_SECONDS
