"""The routes about the server as a whole."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response

from core.messages.common import Clock, CodeKind, Info
from core.messages.proof import Answer, Question
from server import identity
from server.api.dependencies import Shared, from_app, limit_by_address
from server.api.limits import PROOFS
from server.api.openapi import document
from server.api.refusals import UnknownCode
from server.api.replies import reply
from server.api.routing import MessageRoute
from server.clubs import service as clubs
from server.scores import service as scores
from server.tables import service as tables

router = APIRouter(route_class=MessageRoute)
Scores = Annotated[scores.LiveScoreService, from_app("scores")]
Tables = Annotated[tables.TableService, from_app("tables")]


@router.get("/info")
async def info(request: Request, services: Shared) -> Info:
    """Say what this server is."""
    app = request.app
    return Info(
        "bones", app.version, app.state.public_url, identity.server_id(services.issuer), app.state.app_url
    )


@router.post("/proof", dependencies=[limit_by_address(PROOFS)])
async def prove(body: Question, request: Request) -> Answer:
    """Show that this server gave a token, and say whether an address is its own."""
    return await identity.answer(request, body)


@router.get("/clock")
async def read_clock() -> Clock:
    """Give the server's Unix time, by which to tell a score's age."""
    return Clock(now=time.time())


@router.get("/codes/{code}")
async def look_up(
    code: str, request: Request, services: Shared, live_scores: Scores, live_tables: Tables
) -> CodeKind:
    """Say what a code is for."""
    with services.codes.guarded(request, code) as tidy:
        kind: Any = await services.codes.kind_of(tidy)
        if kind == clubs.KIND:
            raise UnknownCode  # Its code alone opens nothing.
        if kind == scores.KIND:
            await live_scores.score(tidy)  # Refuses one that is no longer shared.
        watch_only = kind == tables.KIND and (await live_tables.table(tidy)).only_watches(tidy)
    return CodeKind(kind, watch_only)


@router.get("/openapi.json")
async def describe(request: Request) -> Response:
    """This document."""
    return reply(document(request.app))
