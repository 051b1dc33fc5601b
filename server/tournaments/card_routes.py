"""The HTTP routes of a tournament's tables: their cards, and what a card may do."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from core.formats.tournament_events_json import read_score, read_text, read_two_teams
from core.tournament.errors import UnknownTable
from core.tournament.facts import TABLES
from server.api import limits
from server.api.bodies import read_body, read_id, reply
from server.api.routing import Endpoint
from server.api.services import Services
from server.api.tokens import Receipt, required_bearer
from server.tournaments import cards, schemas
from server.tournaments.keepers import Keepers
from server.tournaments.keys import ORGANISER
from server.tournaments.live import LiveTournament
from server.tournaments.online import OnlineMatches
from server.tournaments.refusals import NotCard, explained
from server.tournaments.routes import ONE, open_desk
from server.tournaments.service import TournamentService

_TABLE_NAMES = {str(table): table for table in TABLES}


class CardRoutes:
    def __init__(
        self, services: Services, tournaments: TournamentService, keepers: Keepers, online: OnlineMatches
    ) -> None:
        self._services, self._tournaments, self._keepers, self._online = (
            services,
            tournaments,
            keepers,
            online,
        )

    def endpoints(self) -> list[Endpoint]:
        match, revoke, only_id = f"{ONE}/matches/{{match}}", f"{ONE}/cards/{{table}}/revoke", schemas.ONLY_ID
        every = [
            Endpoint("GET", f"{ONE}/cards", self.list_cards, "Each table's card", reply=schemas.CARDS),
            Endpoint(
                "POST", revoke, self.revoke_card, "Give a table a new card", only_id, schemas.CARD_TOKEN
            ),
            Endpoint("GET", f"{ONE}/card", self.view_card, "The match at a card's table", reply=schemas.CARD),
            Endpoint(
                "POST", f"{ONE}/reports", self.report, "Report a result", schemas.REPORT, schemas.VERDICT
            ),
            Endpoint("POST", f"{match}/keeper", self.keep_score, "Keep the score", only_id, schemas.KEEPER),
            Endpoint("POST", f"{match}/online", self.play_online, "Play it online", reply=schemas.ONLINE),
        ]
        return [replace(each, handler=explained(each.handler), token="required") for each in every]

    async def list_cards(self, request: Request) -> Response:
        tournament = await open_desk(self._services, self._tournaments, request)
        return reply({"cards": [_card(tournament, table.number) for table in tournament.state.tables]})

    async def revoke_card(self, request: Request) -> Response:
        tournament, body = (
            await open_desk(self._services, self._tournaments, request),
            await read_body(request),
        )
        if (table := _TABLE_NAMES.get(request.path_params["table"])) is None:
            raise UnknownTable(table=request.path_params["table"][:10])
        await self._tournaments.renew(
            tournament, table, Receipt.of("card", read_id(body["id"]), None).key, lambda: None
        )
        return reply(_card(tournament, table))

    async def view_card(self, request: Request) -> Response:
        return reply(cards.card_view(*await self._at_table(request)))

    async def report(self, request: Request) -> Response:
        (tournament, table), body = await self._at_table(request), await read_body(request)
        filed = await cards.report(
            self._tournaments,
            tournament,
            table,
            request_id=read_id(body["id"]),
            match=read_text(body["match"]),
            teams=read_two_teams(body["teams"]),
            winner=read_text(body["winner"]),
            score=read_score(body["score"]) if body["score"].given else None,
        )
        return reply(
            {"status": "held", "reason": filed.held_for} if filed.held_for else {"status": "accepted"}
        )

    async def keep_score(self, request: Request) -> Response:
        (tournament, table), body = await self._at_table(request), await read_body(request)
        match = request.path_params["match"]
        return reply(await self._keepers.appoint(request, tournament, table, match, read_id(body["id"])))

    async def play_online(self, request: Request) -> Response:
        (tournament, holder), match = await self._holder(request), request.path_params["match"]
        if holder != ORGANISER:
            cards.own_match(tournament.state, holder, match)
        return reply({"code": await self._online.table_for(request, tournament, match)})

    async def _at_table(self, request: Request) -> tuple[LiveTournament, int]:
        tournament, holder = await self._holder(request)
        if holder == ORGANISER:
            raise NotCard
        return tournament, holder

    async def _holder(self, request: Request) -> tuple[LiveTournament, int]:
        token = required_bearer(request)
        with self._services.codes.guarded(request, proves_token=True) as code:
            tournament = await self._tournaments.tournament(code)
            holder = tournament.keys.holder_of(token)
        if request.method != "GET":
            self._services.limiter.spend(limits.CHANGES, token)
        return tournament, holder


def _card(tournament: LiveTournament, table: int) -> dict[str, object]:
    return {"table": table, "token": tournament.keys.card(table)}
