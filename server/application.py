"""Puts the FastAPI application together: its services, its routers and its background work."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib import metadata

from fastapi import FastAPI
from starlette.exceptions import HTTPException

from core.messages.common import Refused
from server import info
from server.api.dependencies import Shared
from server.api.limits import Limiter
from server.api.middleware import PREFIX, ApiMiddleware
from server.api.openapi import json_content
from server.api.replies import answer_error
from server.api.services import Services
from server.api.streams import HEARTBEAT_GROUPS, HEARTBEAT_SECONDS
from server.clubs import routes as clubs
from server.clubs.service import ClubService
from server.evenings import routes as evenings
from server.evenings.service import EveningService
from server.old_data import DAY, delete_old_data
from server.pages import routes as pages
from server.pages.hall_check import HallCheck
from server.process.addresses import shared_urls
from server.process.settings import ServerSettings
from server.rosters import routes as rosters
from server.scores import routes as scores
from server.scores.service import LiveScoreService
from server.site.build import build_site
from server.site.compression import compress_site
from server.site.serving import site_routes
from server.store.database import Database
from server.store.engine import open_engine
from server.store.errors import DatabaseUnavailableError
from server.store.peers import log_failure
from server.tables import routes as tables
from server.tables.outages import CHECK_SECONDS
from server.tables.presence import RENEW_SECONDS
from server.tables.service import SWEEP_SECONDS, TableService
from server.tables.steps.timers import Pace
from server.tables.storage import TableStorage
from server.tournaments import card_routes, sign_up_routes
from server.tournaments import routes as tournaments
from server.tournaments.clock import ClockWatch
from server.tournaments.keepers import Keepers
from server.tournaments.online import OnlineMatches
from server.tournaments.service import TournamentService

_TIDY_SECONDS = 60
_REPORTS_PAUSE = 0.5


def create_app(settings: ServerSettings) -> FastAPI:
    """Builds the web app too, so that a server which answers at all is ready."""
    app = FastAPI(
        title="Bones",
        version=_version(),
        # `info` serves the document. FastAPI's pages about it would load scripts from another host.
        openapi_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": json_content(Refused), 503: json_content(Refused)},
        redirect_slashes=False,
        # Otherwise each request looks for an OpenTelemetry provider.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=_lifespan,
    )
    open_services(app, settings, limiter := Limiter(enabled=settings.rate_limits))
    tables.add_action_route(app)
    for module in (
        tables,
        scores,
        tournaments,
        card_routes,
        sign_up_routes,
        rosters,
        clubs,
        evenings,
        pages,
        info,
    ):
        app.include_router(module.router, prefix=PREFIX)
    app.add_api_route("/healthz", _health, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/t", pages.create_pages(app.state))
    site = compress_site(
        build_site(server="./", lasting=settings.app_url or ""), settings.cache_dir / "compressed"
    )
    app.router.routes.extend(site_routes(site))
    for error in (HTTPException, DatabaseUnavailableError):
        app.add_exception_handler(error, answer_error)
    app.middleware_stack = ApiMiddleware(app, limiter, settings.app_origin or "*")
    return app


def open_services(app: FastAPI, settings: ServerSettings, limiter: Limiter) -> None:
    """All that depends on what the database holds. After a restore, only these are made again."""
    state, database = app.state, Database(open_engine(settings.database, settings.data_dir))
    services = state.services = Services(database, limiter)
    pace = Pace(settings.bot_pause, settings.idle_seconds)
    state.tables = TableService(TableStorage(database), pace, services.peers)
    state.scores = LiveScoreService(database, services.peers)
    state.tournaments = TournamentService(services, state.tables, state.scores)
    state.online_matches = OnlineMatches(services, state.tournaments, state.tables)
    state.clock_watch = ClockWatch(state.tournaments, state.tables)
    state.keepers = Keepers(services, state.tournaments, state.scores)
    state.clubs = ClubService(services)
    state.keep_days, state.app_url = settings.keep_days, settings.app_url
    state.evenings = EveningService(services, state.clubs, state.scores)
    state.hall_check = HallCheck(services.peers)
    state.public_url = next(iter(shared_urls(settings)), None)


async def _health(services: Shared) -> dict[str, str]:
    await services.database.ping()
    return {"status": "ok"}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    state = app.state
    services: Services = state.services

    async def beat() -> None:
        services.streams.beat()

    async def check_clock() -> None:
        state.tables.outages.check()

    async def tidy() -> None:
        services.limiter.forget_full()
        state.tournaments.forget_unused()
        await state.scores.sweep()

    tasks = [
        asyncio.create_task(_every(CHECK_SECONDS, check_clock)),
        asyncio.create_task(_every(CHECK_SECONDS, state.clock_watch.check)),
        asyncio.create_task(_every(SWEEP_SECONDS, state.tables.sweep)),
        asyncio.create_task(_every(HEARTBEAT_SECONDS / HEARTBEAT_GROUPS, beat)),
        asyncio.create_task(_every(RENEW_SECONDS, state.tables.presence.renew)),
        asyncio.create_task(_every(_TIDY_SECONDS, tidy)),
        asyncio.create_task(_every(_REPORTS_PAUSE, state.online_matches.file_reports)),
    ]
    if days := state.keep_days:
        pause = min(_TIDY_SECONDS, max(1, days * DAY / 10))
        tasks.append(asyncio.create_task(_every(pause, lambda: delete_old_data(services, days))))
    try:
        async with services.peers.listening():
            yield
            for task in tasks:
                task.cancel()
            await state.tables.close()
    finally:
        await services.database.close()


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await log_failure(work())
        await asyncio.sleep(seconds)


def _version() -> str:
    try:
        return metadata.version("bones")
    except metadata.PackageNotFoundError:
        return "unknown"
