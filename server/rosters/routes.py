"""Reads a team list for a desk, which can't open .xlsx files itself."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request

from core.messages.rosters import Sheet, TeamList
from server.api.bodies import read_bytes
from server.api.dependencies import limit_by_address
from server.api.limits import Rate
from server.api.routing import MessageRoute
from server.rosters.files import read_roster_file, read_workbook_file

MAX_ROSTER_BODY = 2_000_000
ROSTERS = Rate("team lists", 20, 0.2)
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_BODY = {"requestBody": {"required": True, "content": _FILE}}
# One at a time, so that large workbooks can't take every thread and much memory.
_POOL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="roster")

router = APIRouter(dependencies=[limit_by_address(ROSTERS)], route_class=MessageRoute)


@router.post("/rosters", openapi_extra=_BODY)
async def read_team_list(request: Request) -> TeamList:
    """Read a team list, sent as the file's own bytes."""
    data = await read_bytes(request, MAX_ROSTER_BODY)
    return TeamList.of(await asyncio.get_running_loop().run_in_executor(_POOL, read_roster_file, data))


@router.post("/rosters/cells", openapi_extra=_BODY)
async def read_workbook(request: Request) -> Sheet:
    """Give the cells of an .xlsx file's list, for a desk to choose the columns."""
    data = await read_bytes(request, MAX_ROSTER_BODY)
    return await asyncio.get_running_loop().run_in_executor(_POOL, read_workbook_file, data)
