"""The addresses under /t/, and the desk's side of the hall check."""

import time
import zlib
from collections.abc import Callable
from functools import partial
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from starlette.datastructures import State

from core.messages.tournaments import Reached
from core.text.links import app_link
from core.tournament.errors import UnknownTeam
from server.api.dependencies import OptionalToken, Shared, from_app, limit_by_address
from server.api.limits import REQUESTS
from server.api.refusals import ApiRefusal, BadToken, UnknownRoute, refusal_for
from server.api.routing import MessageRoute
from server.api.tokens import required_bearer
from server.pages import evening, ladder, rendering
from server.pages.hall_check import HallCheck
from server.pages.presenters import now_playing
from server.pages.rendering import invitation_base, language_of, respond
from server.store.errors import DatabaseUnavailableError
from server.tournaments.dependencies import Public, Tournaments
from server.tournaments.keys import ORGANISER
from server.tournaments.live import FORECAST_SECONDS, LiveTournament

_BOARDS_KEPT = 8
# The longest name in DNS, and a port. The host goes into QR codes, which hold only so much.
_LONGEST_HOST = 260

Check = Annotated[HallCheck, from_app("hall_check")]
_boards: WeakKeyDictionary[LiveTournament, dict[tuple[str, str], bytes]] = WeakKeyDictionary()


async def _check_host(request: Request) -> None:
    if len(request.headers.get("host", "")) > _LONGEST_HOST:
        raise UnknownRoute


router = APIRouter(route_class=MessageRoute)
"""The part of the API."""
pages = APIRouter(prefix="/{code}", dependencies=[limit_by_address(REQUESTS), Depends(_check_host)])
page = partial(pages.api_route, methods=["GET", "HEAD"])


def create_pages(state: State) -> FastAPI:
    """An application of their own, since they show a refusal as a page."""
    app = FastAPI(openapi_url=None)
    app.state = state
    for name in rendering.STATIC:
        app.add_route(f"/{name}", rendering.send_static)
    app.include_router(pages)
    app.include_router(ladder.router)
    app.include_router(evening.router)
    for error in (ApiRefusal, DatabaseUnavailableError):
        app.add_exception_handler(error, _show_refusal)
    return app


@router.get("/tournaments/{code}/check/{nonce}")
async def read_check(tournament: Public, nonce: str, check: Check) -> Reached:
    """Say whether a phone got through."""
    return Reached(reached=check.reached(tournament.code, nonce))


@page("")
async def board(request: Request, tournament: Public) -> Response:
    tag = _tag(request, tournament, int(time.time() // FORECAST_SECONDS))

    def render() -> bytes:
        # Each phone that shows the board asks for it after each change, and it is the costly page.
        boards, key = _boards.setdefault(tournament, {}), (tag, str(request.url))
        if key not in boards:
            if len(boards) >= _BOARDS_KEPT:
                del boards[next(iter(boards))]
            boards[key] = _render(request, tournament, "board")
        return boards[key]

    return _unless_known(request, tag, render)


@page("/team/{team}")
async def team_page(request: Request, tournament: Public, team: str) -> Response:
    try:
        entrant = tournament.state.team(team)
    except UnknownTeam:
        raise UnknownRoute from None
    return _unless_known(
        request, _tag(request, tournament), lambda: _render(request, tournament, "team", team=entrant)
    )


@page("/sign-up/{sign_up}")
async def signed_up(request: Request, tournament: Public, sign_up: str) -> Response:
    return _unless_known(
        request, _tag(request, tournament), lambda: _render(request, tournament, "signed_up", sign_up=sign_up)
    )


@page("/sign-up", name="sign_up")
@page("/print/sign-up", name="print_sign_up")
@page("/print/rules", name="print_rules")
@page("/teams", name="teams")
@page("/table", name="table")
@page("/print/bracket", name="print_bracket")
@page("/print/sheets", name="print_sheets")
@page("/print/standings", name="print_standings")
async def plain_page(request: Request, tournament: Public) -> Response:
    """The route's name is its template's."""
    template = request.scope["route"].name
    return _unless_known(request, _tag(request, tournament), lambda: _render(request, tournament, template))


@page("/print/cards")
async def print_cards(
    code: str, request: Request, key: OptionalToken, services: Shared, tournaments: Tournaments
) -> Response:
    """The cards are filled in only for the organiser's key."""
    cards = []
    with services.codes.guarded(request, code, proves_token=key is not None) as tidy:
        tournament = await tournaments.tournament(tidy)
        if key is not None:
            tournament.keys.check_key(key)
            cards = [(table.number, tournament.keys.card(table.number)) for table in tournament.state.tables]
    return respond(request, _render(request, tournament, "print_cards", cards=cards))


@page("/check/{nonce}")
async def got_through(request: Request, tournament: Public, nonce: str, check: Check) -> Response:
    if not check.note(tournament.code, nonce):
        raise UnknownRoute
    return respond(request, _render(request, tournament, "check"))


async def _show_refusal(request: Request, error: Exception) -> Response:
    refusal = refusal_for(error) if isinstance(error, DatabaseUnavailableError) else error
    assert isinstance(refusal, ApiRefusal)
    response = respond(
        request, rendering.render(request, "refusal", {"status": refusal.status}), refusal.status
    )
    response.headers.update(refusal.headers)
    return response


def _tag(request: Request, tournament: LiveTournament, minute: int = 0) -> str:
    address = zlib.crc32(invitation_base(request).encode())
    capped = sum(match.time_is_up(time.time()) for match in now_playing(tournament.state))
    content = f"{tournament.revision}-{minute}-{capped}-{address}-{_has_key(request, tournament):d}"
    return f'W/"{rendering.BUILD}-{language_of(request)}-{content}"'


def _has_key(request: Request, tournament: LiveTournament) -> bool:
    """Any other token gets the public page, so that a TV carries on when the key is replaced."""
    try:
        return tournament.keys.holder_of(required_bearer(request)) == ORGANISER
    except BadToken:
        return False


def _app_link(request: Request, base: str) -> str:
    """What a route follows in a link to the lasting app. Blank where this server's own copy serves."""
    link = app_link(base, "", request.app.state.app_url) if base else ""
    return link if link != base else ""


def _render(request: Request, tournament: LiveTournament, template: str, **values: object) -> bytes:
    base = invitation_base(request)
    shared = {
        "code": tournament.code,
        "state": tournament.state,
        "now": time.time(),
        "has_key": _has_key(request, tournament),
        "scores": tournament.live(),
        "app": _app_link(request, base),
        "public": base and f"{base}t/{tournament.code}",
    }
    return rendering.render(request, template, {**shared, **values})


def _unless_known(request: Request, tag: str, render: Callable[[], bytes]) -> Response:
    """An open page asks every few seconds, and mostly nothing has changed."""
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers={"ETag": tag})
    response = respond(request, render())
    response.headers["ETag"] = tag
    return response
