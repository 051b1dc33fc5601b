"""Takes a move straight to its route's function, past FastAPI's routing and dependencies."""

import re

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from server.api.bodies import read_bytes
from server.api.middleware import PREFIX
from server.api.tokens import required_bearer
from server.tables.routes import act
from server.tables.schemas import Act

_PATH = re.compile(f"{PREFIX}/tables/([^/]+)/actions")


class MoveShortcut:
    """Only for speed: without this middleware, the same function answers in the same way."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not (path := _PATH.fullmatch(scope["path"])):
            await self._app(scope, receive, send)
            return
        request, state = Request(scope, receive), scope["app"].state
        token, body = required_bearer(request), Act.model_validate(await read_bytes(request, Act.max_bytes))
        response = await act(path[1], body, request, token, state.services, state.tables)
        await response(scope, receive, send)
