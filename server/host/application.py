"""The outermost application: the host's page, in front of the one that players use."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from core.errors import Refusal
from server.api.replies import answer_error, reply
from server.errors import SetupError
from server.host import routes
from server.host.state import Host
from server.store.errors import DatabaseUnavailableError


class HostApplication:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._page = FastAPI(openapi_url=None, lifespan=self._lifespan)
        self._page.state.host = host
        self._page.include_router(routes.page)
        self._page.include_router(routes.actions)
        for refusal in (Refusal, RequestValidationError, DatabaseUnavailableError):
            self._page.add_exception_handler(refusal, answer_error)
        for failure in (SetupError, ClientDisconnect):
            self._page.add_exception_handler(failure, _explain)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._page(scope, receive, send)
        host = self._host
        # On Windows a listener for phones stays open after they are shut out.
        if scope["server"][0] != "127.0.0.1" and host.access.settings.host == "127.0.0.1":
            return await Response(status_code=403)(scope, receive, send)
        host.visitors.identify(scope)
        if scope["path"] == "/host" or scope["path"].startswith("/host/"):
            return await self._page(scope, receive, send)
        return await host.games.answer(scope, receive, send, host.access.public_url)

    @asynccontextmanager
    async def _lifespan(self, _app: FastAPI) -> AsyncIterator[None]:
        access, games = self._host.access, self._host.games
        await games.open()
        following = asyncio.create_task(access.follow_network())
        try:
            yield
        finally:
            following.cancel()
            await access.tunnel.stop()
            await games.close()


async def _explain(_request: Request, error: Exception) -> Response:
    return reply({"error": "not_done", "message": str(error)}, 409)
