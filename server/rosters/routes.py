"""Reads a team list for a desk, which can't open .xlsx files itself."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from core.formats.roster_json import write_roster
from server.api import limits
from server.api.bodies import read_bytes, reply
from server.api.openapi import FILE_BYTES
from server.api.routing import Endpoint
from server.rosters.files import read_roster_file
from server.tournaments import schemas
from server.tournaments.refusals import explained

MAX_ROSTER_BODY = 2_000_000
ROSTERS = limits.Rate("team lists", 20, 0.2)


class RosterRoute:
    def __init__(self, limiter: limits.Limiter) -> None:
        self._limiter = limiter
        # One at a time, so that large workbooks can't take every thread and much memory.
        self._turn = asyncio.Lock()

    def endpoint(self) -> Endpoint:
        summary = "Read a team list, sent as the file's own bytes"
        return Endpoint(
            "POST", "/rosters", explained(self.read_team_list), summary, FILE_BYTES, schemas.ROSTER
        )

    async def read_team_list(self, request: Request) -> Response:
        self._limiter.spend(ROSTERS, limits.address_of(request))
        data = await read_bytes(request, MAX_ROSTER_BODY)
        async with self._turn:
            return reply(write_roster(await asyncio.to_thread(read_roster_file, data)))
