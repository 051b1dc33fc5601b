"""The addresses under /t/, and the desk's side of the hall check."""

import time
from collections.abc import Awaitable, Callable
from weakref import WeakKeyDictionary

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from core.tournament.errors import UnknownTeam
from server.api.bodies import reply
from server.api.limits import REQUESTS, address_of
from server.api.openapi import FLAG, record
from server.api.refusals import ApiRefusal, UnknownRoute, refusal_for
from server.api.routing import Endpoint
from server.api.services import Services
from server.pages.hall_check import HallCheck
from server.pages.rendering import STATIC, Renderer, language_of, respond
from server.store.errors import DatabaseUnavailableError
from server.tournaments.live import LiveTournament
from server.tournaments.routes import ONE, open_desk
from server.tournaments.service import TournamentService

Page = Callable[[Request], Awaitable[Response]]

# The expected finish moves with the clock, even when nothing else does.
_FORECAST_SECONDS = 60
_BOARDS_KEPT = 8
# The longest name in DNS, and a port. The host goes into QR codes, which hold only so much.
_LONGEST_HOST = 260


class PageRoutes:
    def __init__(self, services: Services, tournaments: TournamentService, public_url: str | None) -> None:
        self._services, self._tournaments, self._public_url = services, tournaments, public_url
        self._renderer = Renderer()
        self._check = HallCheck(services.peers)
        self._boards: WeakKeyDictionary[LiveTournament, dict[tuple[str, str], bytes]] = WeakKeyDictionary()

    def endpoint(self) -> Endpoint:
        summary = "Say whether a phone got through"
        return Endpoint(
            "GET", f"{ONE}/check/{{nonce}}", self.read_check, summary, reply=record({"reached": FLAG})
        )

    def routes(self) -> list[Route]:
        pages: dict[str, Page] = {
            "": self._board,
            "/teams": self._plain("teams"),
            "/team/{team}": self._team,
            "/table": self._plain("table"),
            "/print/bracket": self._plain("print_bracket"),
            "/print/sheets": self._plain("print_sheets"),
            "/print/standings": self._plain("print_standings"),
            "/print/cards": self._cards,
            "/check/{nonce}": self._got_through,
        }
        return [
            *(Route(f"/t/{name}", self._renderer.send_static) for name in STATIC),
            *(Route(f"/t/{{code}}{path}", self._with_refusals(page)) for path, page in pages.items()),
        ]

    async def read_check(self, request: Request) -> Response:
        tournament = await self._visit(request)
        return reply({"reached": self._check.reached(tournament.code, request.path_params["nonce"])})

    async def _board(self, request: Request) -> Response:
        tournament = await self._visit(request)
        tag = self._tag(request, tournament, int(time.time() // _FORECAST_SECONDS))

        def render() -> bytes:
            # Each phone that shows the board asks for it after each change, and it is the costly page.
            boards, key = self._boards.setdefault(tournament, {}), (tag, str(request.url))
            if key not in boards:
                if len(boards) >= _BOARDS_KEPT:
                    del boards[next(iter(boards))]
                boards[key] = self._render(request, tournament, "board", now=time.time())
            return boards[key]

        return _unless_known(request, tag, render)

    async def _team(self, request: Request) -> Response:
        tournament = await self._visit(request)
        try:
            team = tournament.state.team(request.path_params["team"])
        except UnknownTeam:
            raise UnknownRoute from None
        tag = self._tag(request, tournament)
        return _unless_known(request, tag, lambda: self._render(request, tournament, "team", team=team))

    def _plain(self, template: str) -> Page:
        async def page(request: Request) -> Response:
            tournament = await self._visit(request)
            tag = self._tag(request, tournament)
            return _unless_known(request, tag, lambda: self._render(request, tournament, template))

        return page

    async def _cards(self, request: Request) -> Response:
        cards = []
        if "authorization" in request.headers:
            tournament = await open_desk(self._services, self._tournaments, request)
            cards = [(table.number, tournament.keys.card(table.number)) for table in tournament.state.tables]
        else:
            tournament = await self._visit(request)
        return respond(request, self._render(request, tournament, "print_cards", cards=cards))

    async def _got_through(self, request: Request) -> Response:
        tournament = await self._visit(request)
        if not self._check.note(tournament.code, request.path_params["nonce"]):
            raise UnknownRoute
        return respond(request, self._render(request, tournament, "check"))

    def _with_refusals(self, page: Page) -> Page:
        async def answer(request: Request) -> Response:
            try:
                self._services.limiter.spend(REQUESTS, address_of(request))
                if len(request.headers.get("host", "")) > _LONGEST_HOST:
                    raise UnknownRoute
                return await page(request)
            except (ApiRefusal, DatabaseUnavailableError) as error:
                refusal = error if isinstance(error, ApiRefusal) else refusal_for(error)
                body = self._renderer.render(request, "refusal", {"status": refusal.status})
                response = respond(request, body, refusal.status)
                response.headers.update(refusal.headers)
                return response

        return answer

    async def _visit(self, request: Request) -> LiveTournament:
        with self._services.codes.guarded(request) as code:
            return await self._tournaments.tournament(code)

    def _tag(self, request: Request, tournament: LiveTournament, minute: int = 0) -> str:
        return f'W/"{self._renderer.build}-{language_of(request)}-{tournament.revision}-{minute}"'

    def _render(self, request: Request, tournament: LiveTournament, template: str, **values: object) -> bytes:
        shared = {
            "code": tournament.code,
            "state": tournament.state,
            "scores": tournament.live(),
            "public": f"{self._public_url or request.base_url}t/{tournament.code}",
        }
        return self._renderer.render(request, template, {**shared, **values})


def _unless_known(request: Request, tag: str, render: Callable[[], bytes]) -> Response:
    """An open page asks every few seconds, and mostly nothing has changed."""
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers={"ETag": tag})
    response = respond(request, render())
    response.headers["ETag"] = tag
    return response
