"""The application that players use, which is closed and opened again around a restore."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from starlette.types import Receive, Scope, Send

from server.api.services import Services
from server.application import create_app, open_services
from server.clubs.service import ClubService
from server.process.settings import ServerSettings
from server.process.web_server import GRACE_SECONDS


class Games:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        self.app = create_app(settings)
        self.is_open = asyncio.Event()
        self._background = AsyncExitStack()
        self._requests = 0

    @property
    def services(self) -> Services:
        services: Services = self.app.state.services
        return services

    @property
    def clubs(self) -> ClubService:
        clubs: ClubService = self.app.state.clubs
        return clubs

    async def answer(self, scope: Scope, receive: Receive, send: Send, public_url: str | None) -> None:
        """While it is closed, a request waits."""
        await self.is_open.wait()
        self.app.state.public_url = public_url
        self._requests += 1
        try:
            await self.app(scope, receive, send)
        finally:
            self._requests -= 1

    async def open(self) -> None:
        await self._background.enter_async_context(self.app.router.lifespan_context(self.app))
        self.is_open.set()

    async def close(self) -> None:
        self.is_open.clear()
        self.services.streams.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                while self._requests:  # noqa: ASYNC110 - an event would cost each request more
                    await asyncio.sleep(0.02)
        await self._background.aclose()

    @asynccontextmanager
    async def closed(self) -> AsyncIterator[None]:
        """Nothing uses the database meanwhile, and nothing that was read from it is kept."""
        await self.close()
        try:
            yield
        finally:
            await asyncio.to_thread(open_services, self.app, self._settings, self.services.limiter)
            await self.open()
