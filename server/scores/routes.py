"""The HTTP routes of live scores."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from core.match.names import check_visible
from core.messages.common import Created
from core.messages.scores import NewScore, Publish, ScoreView
from server.api import limits
from server.api.dependencies import Shared, Token, from_app
from server.api.refusals import ApiRefusal, TokenRevoked
from server.api.replies import reply
from server.api.routing import MessageRoute
from server.api.streams import EventStream, stream_route
from server.api.tokens import Receipt, fingerprint, new_id
from server.scores.service import KIND, LiveScore, LiveScoreService, ScoreFeed
from server.scores.storage import first_rows
from server.store.models import Score

router = APIRouter(prefix="/scores", route_class=MessageRoute)
Scores = Annotated[LiveScoreService, from_app("scores")]


class NotRealTable(ApiRefusal):
    status, code = 422, "not_real_table"
    template = "Only a match at a real table can be shared as a score: this record holds hands."


async def _score(code: str, request: Request, services: Shared, scores: Scores) -> LiveScore:
    with services.codes.guarded(request, code) as tidy:
        return await scores.score(tidy)


async def _own_code(code: str, request: Request, token: Token, services: Shared, scores: Scores) -> str:
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        await scores.check_token(tidy, token)
    services.limiter.spend(limits.CHANGES, token)
    return tidy


SharedScore = Annotated[LiveScore, Depends(_score)]
OwnCode = Annotated[str, Depends(_own_code)]


@router.post("", status_code=201)
async def create_score(body: NewScore, request: Request, services: Shared, scores: Scores) -> Created:
    """Start sharing a score."""
    request_id = body.id or new_id()
    token, receipt = services.issuer.derive(KIND, request_id), Receipt.of(KIND, request_id, None)
    code = await services.codes.claim(
        request, KIND, Score, receipt, lambda c: first_rows(c, fingerprint(token))
    )
    if await scores.refresh(code) is None:
        raise TokenRevoked
    return Created(code=code, token=token)


@router.get("/{code}", response_model=ScoreView)
async def view_score(score: SharedScore) -> Response:
    """Read a score."""
    return reply(score.view)


@stream_route(router, "/{code}/events")
async def follow_score(score: SharedScore, request: Request, services: Shared) -> EventStream:
    """Follow a score."""
    return EventStream(services.streams, limits.address_of(request), ScoreFeed(score))


@router.put("/{code}", response_model=ScoreView)
async def publish_score(own_code: OwnCode, body: Publish, scores: Scores) -> Response:
    """Replace a score's record."""
    if body.record.is_played or body.record.proof is not None:
        raise NotRealTable
    check_visible(*body.record.names)
    return reply((await scores.publish(own_code, body.version, body.record)).view)


@router.delete("/{code}", status_code=204, response_class=Response)
async def stop_sharing(own_code: OwnCode, scores: Scores) -> None:
    """Stop sharing a score, and erase it."""
    await scores.stop_sharing(own_code)
