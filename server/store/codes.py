"""Queries about the codes that tables, live scores and tournaments share."""

import time
from typing import TypeAlias

from sqlmodel import col, func, select

from server.store.database import Database
from server.store.models import Club, Code, Score, TableChange, TableHead, TournamentHead

CodedModel: TypeAlias = type[TableHead | Score | TournamentHead | Club]
"""Has a row for each code of its kind, whose `wake_at` is null once it is closed."""
# A tournament never expires, and one left in mid-play must not count for ever.
ABANDONED_SECONDS = 7 * 24 * 3600


async def find_code(database: Database, code: str) -> Code | None:
    return await database.first(select(Code).where(Code.code == code))


async def code_of_request(database: Database, request: str) -> Code | None:
    return await database.first(select(Code).where(Code.request == request))


async def count_open(database: Database, model: CodedModel, owner: str) -> int:
    still_open = select(func.count()).select_from(model).join(Code).where(col(model.wake_at).is_not(None))
    if model is TableHead:
        play = select(TableChange).where(TableChange.code == TableHead.code, TableChange.events != "[]")
        still_open = still_open.where(play.exists())
    elif model is TournamentHead:
        still_open = still_open.where(TournamentHead.changed_at > time.time() - ABANDONED_SECONDS)
    elif model is Club:
        still_open = still_open.where(col(Club.wake_at) > time.time() - ABANDONED_SECONDS)
    (count,) = await database.read(still_open.where(Code.owner == owner))
    return count
