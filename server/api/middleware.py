"""What every request under /api/ gets: the rate limit, CORS, and a refusal in place of any fault."""

from collections.abc import Awaitable

from fastapi import FastAPI, Request, Response
from starlette.types import Message, Receive, Scope, Send

from server.api.limits import REQUESTS, Limiter, address_of
from server.api.replies import METHODS, answer_error

PREFIX = "/api/v1"
_ON_EVERY_REPLY = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
_PREFLIGHT = {
    "Access-Control-Allow-Methods": ", ".join(METHODS),
    # A wildcard doesn't cover Authorization.
    "Access-Control-Allow-Headers": "Authorization, Content-Type, *",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}


class ApiMiddleware:
    """For the API it stands in place of FastAPI's own layers, which each event would pass through.

    Starlette's CORS middleware would answer a preflight with 200, where clients are promised 204.
    """

    def __init__(self, app: FastAPI, limiter: Limiter, origin: str) -> None:
        self._api, self._others = app.router, app.build_middleware_stack()
        self._limiter = limiter
        # Even any origin is safe, since no request is trusted for a cookie or for where it comes from.
        self._headers = [(b"access-control-allow-origin", origin.encode()), *_ON_EVERY_REPLY]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            return await self._others(scope, receive, send)
        request, started = Request(scope), False

        def send_with_headers(message: Message) -> Awaitable[None]:
            nonlocal started
            if not started:
                started, message["headers"] = True, [*message["headers"], *self._headers]
            return send(message)

        try:
            self._limiter.spend(REQUESTS, address_of(request))
            app = Response(None, 204, _PREFLIGHT) if scope["method"] == "OPTIONS" else self._api
            await app(scope, receive, send_with_headers)
        except Exception as error:
            if started:
                raise
            await (await answer_error(request, error))(scope, receive, send_with_headers)
