"""The HTTP routes of live scores."""

from starlette.requests import Request
from starlette.responses import Response

from core.formats.record_json import read_record
from server.api import limits
from server.api.bodies import read_body, read_optional_id, reply
from server.api.openapi import (
    CODE,
    INTEGER,
    MATCH_RECORD,
    REQUEST_ID,
    TEAM,
    TEXT,
    array,
    nullable,
    record,
    whole,
)
from server.api.refusals import ApiRefusal, TokenRevoked, UnknownCode
from server.api.routing import Endpoint
from server.api.services import Services
from server.api.streams import EventStream
from server.api.tokens import Receipt, fingerprint, required_bearer
from server.scores.service import LiveScore, LiveScoreService, ScoreFeed
from server.scores.storage import first_rows
from server.store.models import Score

KIND = "score"
MAX_SCORE_BODY = 64_000
_VERSIONS = range(10**15)
_CREATE = record({}, {"id": REQUEST_ID})
_CREATED = record({"code": CODE, "token": TEXT})
_PUBLISH = record({"version": whole(_VERSIONS), "record": MATCH_RECORD})
_SCORE = record(
    {
        "version": INTEGER,
        "record": nullable(MATCH_RECORD),
        "totals": array(INTEGER, 2),
        "winner": nullable(TEAM),
    }
)


class NotRealTable(ApiRefusal):
    status, code = 422, "not_real_table"
    template = "Only a match at a real table can be shared as a score: this record holds hands."


class ScoreRoutes:
    def __init__(self, services: Services, board: LiveScoreService) -> None:
        self._services, self._board = services, board

    def endpoints(self) -> list[Endpoint]:
        score = "/scores/{code}"
        return [
            Endpoint("POST", "/scores", self.create_score, "Start sharing a score", _CREATE, _CREATED, 201),
            Endpoint("GET", score, self.view_score, "Read a score", reply=_SCORE),
            Endpoint("PUT", score, self.publish_score, "Replace it", _PUBLISH, _SCORE, token="required"),
            Endpoint("DELETE", score, self.stop_sharing, "Stop sharing it", status=204, token="required"),
            Endpoint("GET", f"{score}/events", self.follow_score, "Follow it", reply=_SCORE, stream=True),
        ]

    async def create_score(self, request: Request) -> Response:
        request_id = read_optional_id((await read_body(request))["id"])
        token = self._services.issuer.derive(KIND, request_id)
        code = await self._services.codes.claim(
            request,
            KIND,
            Score,
            Receipt.of(KIND, request_id, None),
            lambda c: first_rows(c, fingerprint(token)),
        )
        try:
            await self._board.score(code)
        except UnknownCode:
            raise TokenRevoked from None
        return reply({"code": code, "token": token}, 201)

    async def view_score(self, request: Request) -> Response:
        return reply((await self._visit(request)).view)

    async def follow_score(self, request: Request) -> EventStream:
        feed = ScoreFeed(await self._visit(request))
        return EventStream(self._services.streams, limits.address_of(request), feed)

    async def publish_score(self, request: Request) -> Response:
        code, body = await self._own_code(request), await read_body(request, MAX_SCORE_BODY)
        version, match = body["version"].number(_VERSIONS), read_record(body["record"].mapping())
        if match.is_played or match.proof is not None:
            raise NotRealTable
        return reply((await self._board.publish(code, version, match)).view)

    async def stop_sharing(self, request: Request) -> Response:
        await self._board.stop_sharing(await self._own_code(request))
        return Response(status_code=204)

    async def _visit(self, request: Request) -> LiveScore:
        with self._services.codes.guarded(request) as code:
            return await self._board.score(code)

    async def _own_code(self, request: Request) -> str:
        token = required_bearer(request)
        with self._services.codes.guarded(request, proves_token=True) as code:
            await self._board.check_token(code, token)
        self._services.limiter.spend(limits.CHANGES, token)
        return code
