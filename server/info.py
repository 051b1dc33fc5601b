"""The routes about the server as a whole."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from server.api.dependencies import Shared, from_app
from server.api.refusals import UnknownCode
from server.api.replies import reply
from server.clubs import service as clubs
from server.scores import service as scores
from server.tables import service as tables

router = APIRouter()
Scores = Annotated[scores.LiveScoreService, from_app("scores")]
Tables = Annotated[tables.TableService, from_app("tables")]


class Info(BaseModel):
    name: Literal["bones"]
    version: str
    public_url: str | None


class Clock(BaseModel):
    now: float


class CodeKind(BaseModel):
    kind: Literal["table", "score", "tournament"]
    watch_only: bool = False


@router.get("/info")
async def info(request: Request, public_url: Annotated[str | None, from_app("public_url")]) -> Info:
    """Say what this server is."""
    return Info(name="bones", version=request.app.version, public_url=public_url)


@router.get("/clock")
async def read_clock() -> Clock:
    """Give the server's Unix time, by which to tell a score's age."""
    return Clock(now=time.time())


@router.get("/codes/{code}", response_model=CodeKind, response_model_exclude_defaults=True)
async def look_up(
    code: str, request: Request, services: Shared, live_scores: Scores, live_tables: Tables
) -> object:
    """Say what a code is for."""
    with services.codes.guarded(request, code) as tidy:
        kind = await services.codes.kind_of(tidy)
        if kind == clubs.KIND:
            raise UnknownCode  # Its code alone opens nothing.
        if kind == scores.KIND:
            await live_scores.score(tidy)  # Refuses one that is no longer shared.
        watch_only = kind == tables.KIND and (await live_tables.table(tidy)).only_watches(tidy)
    return {"kind": kind, "watch_only": watch_only}


@router.get("/openapi.json")
async def describe(request: Request) -> Response:
    """This document."""
    return reply(request.app.openapi())
