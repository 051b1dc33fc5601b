"""Reads a team list for a desk, which can't open .xlsx files itself."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from core.errors import Phrase
from core.messages.roster_json import write_roster
from server.api.bodies import read_bytes
from server.api.dependencies import limit_by_address
from server.api.limits import Rate
from server.api.replies import TeamNames, reply
from server.rosters.files import read_roster_file, read_workbook_file

MAX_ROSTER_BODY = 2_000_000
ROSTERS = Rate("team lists", 20, 0.2)
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_BODY = {"requestBody": {"required": True, "content": _FILE}}
# One at a time, so that large workbooks can't take every thread and much memory.
_POOL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="roster")

router = APIRouter(dependencies=[limit_by_address(ROSTERS)])


class LeftOut(BaseModel):
    line: int
    text: str
    reason: str


class Roster(BaseModel):
    teams: list[TeamNames]
    warnings: list[str]
    notes: list[Phrase]
    paid: list[bool]
    left_out: list[LeftOut]
    skipped_columns: list[str]


class Sheet(BaseModel):
    title: str
    cells: list[list[str]]


@router.post("/rosters", response_model=Roster, openapi_extra=_BODY)
async def read_team_list(request: Request) -> Response:
    """Read a team list, sent as the file's own bytes."""
    data = await read_bytes(request, MAX_ROSTER_BODY)
    roster = await asyncio.get_running_loop().run_in_executor(_POOL, read_roster_file, data)
    return reply(write_roster(roster))


@router.post("/rosters/cells", response_model=Sheet, openapi_extra=_BODY)
async def read_workbook(request: Request) -> Response:
    """Give the cells of an .xlsx file's list, for a desk to choose the columns."""
    data = await read_bytes(request, MAX_ROSTER_BODY)
    sheet = await asyncio.get_running_loop().run_in_executor(_POOL, read_workbook_file, data)
    return reply(sheet._asdict())
