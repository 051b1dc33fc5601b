"""Puts the API together, and runs its background work."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib import metadata

from starlette.requests import Request
from starlette.responses import Response

from server.api import openapi
from server.api.bodies import encode, refuse, reply
from server.api.openapi import TEXT, nullable, one_of, record
from server.api.refusals import refusal_for
from server.api.routing import Endpoint
from server.api.services import Services
from server.api.streams import HEARTBEAT_GROUPS, HEARTBEAT_SECONDS
from server.pages.routes import PageRoutes
from server.process.addresses import shared_url
from server.process.settings import Settings
from server.rosters.routes import RosterRoute
from server.scores import routes as scores
from server.scores.service import LiveScoreService
from server.store.database import Database
from server.store.engine import open_engine
from server.store.errors import DatabaseUnavailableError
from server.tables import routes as tables
from server.tables import schemas
from server.tables.presence import RENEW_SECONDS
from server.tables.service import SWEEP_SECONDS, TableService
from server.tables.storage import Storage
from server.tables.timers import Pace
from server.tournaments import routes as tournaments
from server.tournaments.card_routes import CardRoutes
from server.tournaments.keepers import Keepers
from server.tournaments.online import OnlineMatches
from server.tournaments.service import TournamentService

_TIDY_SECONDS = 60
_COLLECT_PAUSE = 0.5
_INFO = record({"name": TEXT, "version": TEXT, "public_url": nullable(TEXT)})
_KIND = record({"kind": one_of([tables.KIND, scores.KIND, tournaments.KIND])})

log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings) -> None:
        database = Database(open_engine(settings.database, settings.data_dir))
        self.services = Services(database, rate_limits=settings.rate_limits)
        self._authority = TableService(
            Storage(database), Pace(settings.bot_pause, settings.idle_seconds), self.services.peers
        )
        self._board = LiveScoreService(database, self.services.peers)
        self.tournaments = TournamentService(self.services, self._authority, self._board)
        self._online = OnlineMatches(self.services, self.tournaments, self._authority)
        keepers = Keepers(self.services, self.tournaments, self._board)
        public_url = shared_url(settings)
        self.pages = PageRoutes(self.services, self.tournaments, public_url)
        self.endpoints = [
            *tables.TableRoutes(self.services, self._authority).endpoints(),
            *scores.ScoreRoutes(self.services, self._board).endpoints(),
            *tournaments.DeskRoutes(self.services, self.tournaments).endpoints(),
            *CardRoutes(self.services, self.tournaments, keepers, self._online).endpoints(),
            RosterRoute(self.services.limiter).endpoint(),
            self.pages.endpoint(),
            Endpoint("GET", "/info", self.info, "Say what this server is", reply=_INFO),
            Endpoint("GET", "/codes/{code}", self.look_up, "Say what a code is for", reply=_KIND),
            Endpoint("GET", "/openapi.json", self.describe, "This document", reply=record({})),
        ]
        version = _version()
        self._info = {"name": "bones", "version": version, "public_url": public_url}
        self._document = encode(openapi.document(self.endpoints, schemas.NAMED, version))

    async def health(self, _request: Request) -> Response:
        try:
            await self.services.database.ping()
        except DatabaseUnavailableError as error:
            return refuse(refusal_for(error))
        return reply({"status": "ok"})

    async def info(self, _request: Request) -> Response:
        return reply(self._info)

    async def describe(self, _request: Request) -> Response:
        return reply(self._document)

    async def look_up(self, request: Request) -> Response:
        with self.services.codes.guarded(request) as code:
            kind = await self.services.codes.kind_of(code)
            if kind == scores.KIND:
                await self._board.score(code)  # Refuses one that is no longer shared.
        return reply({"kind": kind})

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        chores = [
            asyncio.create_task(_every(SWEEP_SECONDS, self._authority.sweep)),
            asyncio.create_task(_every(HEARTBEAT_SECONDS / HEARTBEAT_GROUPS, self._beat)),
            asyncio.create_task(_every(RENEW_SECONDS, self._authority.presence.renew)),
            asyncio.create_task(_every(_TIDY_SECONDS, self._tidy)),
            asyncio.create_task(_every(_COLLECT_PAUSE, self._online.file_reports)),
        ]
        try:
            async with self.services.peers.listening():
                yield
                for chore in chores:
                    chore.cancel()
                await self._authority.close()
        finally:
            await self.services.database.close()

    async def _beat(self) -> None:
        self.services.streams.beat()

    async def _tidy(self) -> None:
        self.services.limiter.forget_full()
        self.tournaments.forget_unused()
        await self._board.sweep()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Exception as fault:
            # The database has logged its own.
            if not isinstance(fault, DatabaseUnavailableError):
                log.exception("Background work failed")
        await asyncio.sleep(seconds)


def _version() -> str:
    try:
        return metadata.version("bones")
    except metadata.PackageNotFoundError:
        return "unknown"
