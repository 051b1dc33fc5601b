"""The way in to the API: its routes, with CORS and one form of refusal around them."""

import logging
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from core.errors import Refusal
from server.api.bodies import refuse
from server.api.limits import REQUESTS, address_of
from server.api.refusals import ServerFault, TooManyOpen, UnknownRoute, WrongMethod, refusal_for
from server.api.services import Services
from server.store.errors import DatabaseUnavailableError

PREFIX = "/api/v1"
Handler: TypeAlias = Callable[[Request], Awaitable[Response]]
Schema: TypeAlias = Mapping[str, object]

# Any origin is safe, since no request is trusted for a cookie or for where it comes from.
_ON_EVERY_REPLY = [
    (b"access-control-allow-origin", b"*"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    # A wildcard doesn't cover Authorization.
    "Access-Control-Allow-Headers": "Authorization, Content-Type, *",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A route and its entry in the OpenAPI document, so that neither can lack the other."""

    method: str
    path: str
    handler: Handler
    summary: str
    body: Schema | None = None
    reply: Schema | None = None
    status: int = 200
    token: Literal["none", "optional", "required"] = "none"
    query: Mapping[str, Schema] = field(default_factory=dict)
    stream: bool = False


class Doorway:
    """Answers all of /api/ itself, so that a move passes none of FastAPI's layers."""

    def __init__(self, app: ASGIApp, endpoints: Iterable[Endpoint], services: Services) -> None:
        self._handlers: dict[re.Pattern[str], dict[str, Handler]] = {}
        for endpoint in endpoints:
            pattern, _, _ = compile_path(PREFIX + endpoint.path)
            self._handlers.setdefault(pattern, {})[endpoint.method] = endpoint.handler
        self._others = app
        self._limiter = services.limiter
        self.streams = services.streams

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            return await self._others(scope, receive, send)
        try:
            response = await self._answer(Request(scope, receive))
        except Refusal as refusal:
            response = refuse(refusal)
        except DatabaseUnavailableError as error:
            response = refuse(refusal_for(error))
        except Exception:
            log.exception("A request failed")
            response = refuse(ServerFault())
        try:
            await _with_headers(response)(scope, receive, send)
        except TooManyOpen as refusal:
            # A stream is counted as it starts, before it has sent anything.
            await _with_headers(refuse(refusal))(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        scope = request.scope
        self._limiter.spend(REQUESTS, address_of(request))
        if scope["method"] == "OPTIONS":
            return Response(None, 204, _PREFLIGHT)
        for pattern, handlers in self._handlers.items():
            if found := pattern.fullmatch(scope["path"]):
                if scope["method"] not in handlers:
                    raise WrongMethod(", ".join(handlers))
                scope["path_params"] = found.groupdict()
                return await handlers[scope["method"]](request)
        raise UnknownRoute


def _with_headers(response: Response) -> Response:
    response.raw_headers += _ON_EVERY_REPLY
    return response
