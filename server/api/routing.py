"""The way in to the API: plain Starlette routes, with CORS and one form of refusal around them."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.errors import Refusal
from server.api.bodies import refuse
from server.api.commons import Commons
from server.api.limits import REQUESTS, address_of
from server.api.refusals import ServerFault, UnknownRoute, WrongMethod

PREFIX = "/api/v1"
Handler: TypeAlias = Callable[[Request], Awaitable[ASGIApp]]
Schema: TypeAlias = Mapping[str, object]

# Any origin is safe, since no request is trusted for a cookie or for where it comes from.
_ON_EVERY_REPLY = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"Retry-After"),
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


class _Resource:
    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (handler := self.handlers.get(scope["method"])) is None:
            raise WrongMethod(", ".join(self.handlers))
        response = await handler(Request(scope, receive))
        await response(scope, receive, send)


async def _no_route(_scope: Scope, _receive: Receive, _send: Send) -> None:
    raise UnknownRoute


class Doorway:
    """Answers all of /api/ itself, so that a move passes none of FastAPI's layers."""

    def __init__(self, app: ASGIApp, endpoints: Iterable[Endpoint], commons: Commons) -> None:
        resources: dict[str, _Resource] = {}
        for endpoint in endpoints:
            resources.setdefault(endpoint.path, _Resource()).handlers[endpoint.method] = endpoint.handler
        routes = [Route(PREFIX + path, resource) for path, resource in resources.items()]
        self._router = Router(routes, redirect_slashes=False, default=_no_route)
        self._others = app
        self._limiter = commons.limiter
        self.streams = commons.streams

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            return await self._others(scope, receive, send)
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if not started:
                started = True
                message["headers"] = [*message["headers"], *_ON_EVERY_REPLY]
            await send(message)

        try:
            self._limiter.spend(REQUESTS, address_of(Request(scope)))
            answer = Response(None, 204, _PREFLIGHT) if scope["method"] == "OPTIONS" else self._router
            await answer(scope, receive, send_with_headers)
        except Exception as error:
            if started:
                raise
            if not isinstance(error, Refusal):
                log.exception("A request failed")
            refusal = error if isinstance(error, Refusal) else ServerFault()
            await refuse(refusal)(scope, receive, send_with_headers)
