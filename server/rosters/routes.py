"""Reads a team list for a desk, which can't open .xlsx files itself."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from core.formats.fields import Phrase
from core.formats.roster_json import write_roster
from server.api.bodies import read_bytes
from server.api.dependencies import limit_by_address
from server.api.limits import Rate
from server.api.replies import TeamNames, reply
from server.rosters.files import read_roster_file

MAX_ROSTER_BODY = 2_000_000
ROSTERS = Rate("team lists", 20, 0.2)
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
# One at a time, so that large workbooks can't take every thread and much memory.
_POOL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="roster")

router = APIRouter(dependencies=[limit_by_address(ROSTERS)])


class Roster(BaseModel):
    teams: list[TeamNames]
    warnings: list[str]
    notes: list[Phrase]


@router.post(
    "/rosters", response_model=Roster, openapi_extra={"requestBody": {"required": True, "content": _FILE}}
)
async def read_team_list(request: Request) -> Response:
    """Read a team list, sent as the file's own bytes."""
    data = await read_bytes(request, MAX_ROSTER_BODY)
    return reply(
        write_roster(await asyncio.get_running_loop().run_in_executor(_POOL, read_roster_file, data))
    )
