"""The HTTP routes of a tournament's desk, and of its public state."""

import asyncio
import time
from dataclasses import replace
from random import SystemRandom

from starlette.requests import Request
from starlette.responses import Response

from core.formats import tournament_json
from core.formats.fields import Field
from core.formats.rules_json import read_rules
from core.formats.tournament_events_json import read_event, read_pairs, read_score, read_text, write_event
from core.tournament.events import AddTeams, Changes, Configure, Draw, Event, SetResult
from core.tournament.facts import MAX_EVENTS, MAX_TEXT, TABLES
from core.tournament.signup import draw_order
from core.tournament.state import Tournament
from core.tournament.transition import replay
from server.api import limits
from server.api.bodies import read_body, read_id, read_name, read_optional_id, reply
from server.api.openapi import INTEGER
from server.api.refusals import TokenRevoked
from server.api.routing import Endpoint
from server.api.services import Services
from server.api.streams import EventStream
from server.api.tokens import Receipt, new_id, required_bearer
from server.store.models import TournamentHead
from server.tables.requests import read_word
from server.tournaments import schemas
from server.tournaments.keys import ORGANISER
from server.tournaments.live import LiveTournament, TournamentFeed
from server.tournaments.refusals import StaleLength, explained
from server.tournaments.service import TournamentService
from server.tournaments.storage import first_rows

KIND = "tournament"
ONE = "/tournaments/{code}"
MAX_TEAMS_BODY = 256_000
IMPORTS = limits.Rate("imports", 20, 0.05)
_DESK = "desk"
_LENGTHS = range(MAX_EVENTS + 1)


async def open_desk(services: Services, tournaments: TournamentService, request: Request) -> LiveTournament:
    """The tournament, for its organiser only."""
    token = required_bearer(request)
    with services.codes.guarded(request, proves_token=True) as code:
        tournament = await tournaments.tournament(code)
        tournament.keys.check_key(token)
    if request.method != "GET":
        services.limiter.spend(limits.CHANGES, token)
    return tournament


class DeskRoutes:
    def __init__(self, services: Services, tournaments: TournamentService) -> None:
        self._services, self._tournaments = services, tournaments

    def endpoints(self) -> list[Endpoint]:
        state, made = schemas.STATE, schemas.CREATED
        result = f"{ONE}/matches/{{match}}/result"
        public = [
            Endpoint("POST", "/tournaments", self.create_tournament, "Start one", schemas.CREATE, made, 201),
            Endpoint(
                "POST", "/tournaments/import", self.import_file, "Import one", schemas.IMPORT, made, 201
            ),
            Endpoint("GET", ONE, self.view_tournament, "Read the state", reply=state),
            Endpoint("GET", f"{ONE}/events", self.follow_tournament, "Follow it", reply=state, stream=True),
        ]
        with_key = [
            Endpoint("POST", f"{ONE}/draw", self.draw, "Make the draw", schemas.DRAW, state),
            Endpoint("POST", result, self.give_result, "Give or correct a result", schemas.RESULT, state),
            Endpoint("POST", f"{ONE}/changes", self.change, "Add any event", schemas.CHANGE, schemas.LENGTH),
            Endpoint(
                "GET", f"{ONE}/file", self.read_file, "Export", None, schemas.FILE, query={"since": INTEGER}
            ),
            Endpoint(
                "POST", f"{ONE}/key", self.replace_key, "Replace the key", schemas.ONLY_ID, schemas.TOKEN
            ),
        ]
        every = [*public, *(replace(endpoint, token="required") for endpoint in with_key)]
        return [replace(endpoint, handler=explained(endpoint.handler)) for endpoint in every]

    async def create_tournament(self, request: Request) -> Response:
        body, now = await read_body(request, MAX_TEAMS_BODY), time.time()
        changes: Changes = {"name": read_name(body["name"], MAX_TEXT), "rules": read_rules(body["rules"])}
        if body["tables"].given:
            changes["tables"] = body["tables"].number(TABLES)
        events: list[Event] = [Configure(changes, by=_DESK, at=now)]
        if body["teams"].given and (teams := read_pairs(body["teams"])):
            events.append(AddTeams(teams, checked_in=True, by=_DESK, at=now))
        state = replay(new_id()[:32], events)
        return await self._found(request, body, state, _read_seeding(body, "listed"))

    async def import_file(self, request: Request) -> Response:
        self._services.limiter.spend(IMPORTS, limits.address_of(request))
        body = await read_body(request, tournament_json.MAX_BYTES)
        state = await asyncio.to_thread(tournament_json.read_tournament, body["file"].mapping())
        return await self._found(request, body, state, "listed")

    async def view_tournament(self, request: Request) -> Response:
        return reply((await self._visit(request)).view())

    async def follow_tournament(self, request: Request) -> EventStream:
        feed = TournamentFeed(await self._visit(request))
        return EventStream(self._services.streams, limits.address_of(request), feed)

    async def draw(self, request: Request) -> Response:
        body, tournament = await read_body(request), await self._desk(request)
        seeding = _read_seeding(body, tournament.seeding)
        random = SystemRandom() if seeding == "random" else None
        receipt = Receipt.of(_DESK, read_optional_id(body["id"]), ["draw", seeding])
        await self._tournaments.change(
            tournament, lambda s: Draw(draw_order(s, random), by=_DESK, at=time.time()), receipt
        )
        return reply(tournament.view())

    async def give_result(self, request: Request) -> Response:
        tournament, body = await self._desk(request), await read_body(request)
        event = SetResult(
            request.path_params["match"],
            read_text(body["winner"]),
            read_score(body["score"]) if body["score"].given else None,
            forfeit=body["forfeit"].given and body["forfeit"].flag(),
            force=body["force"].given and body["force"].flag(),
            by=_DESK,
            at=0,
        )
        await self._commit(tournament, event, body["id"], None)
        return reply(tournament.view())

    async def change(self, request: Request) -> Response:
        tournament, body = await self._desk(request), await read_body(request, MAX_TEAMS_BODY)
        event = read_event(Field({"by": _DESK, **body["event"].mapping(), "at": 0}, "event"))
        length = body["length"].number(_LENGTHS) if body["length"].given else None
        await self._commit(tournament, event, body["id"], length)
        return reply({"length": tournament.version})

    async def read_file(self, request: Request) -> Response:
        state, since = (await self._desk(request)).state, request.query_params.get("since", "0")
        first = Field(int(since) if since.isdecimal() and len(since) < 10 else since, "since").number(
            _LENGTHS
        )
        return reply({**tournament_json.write_tournament(state, first), "length": len(state.log)})

    async def replace_key(self, request: Request) -> Response:
        """Only this request may be repeated with the key that it has revoked."""
        old, body = required_bearer(request), await read_body(request)
        receipt = Receipt.of(old, read_id(body["id"]), None)
        self._services.limiter.spend(limits.CHANGES, limits.address_of(request))
        with self._services.codes.guarded(request, proves_token=True) as code:
            tournament = await self._tournaments.tournament(code)
            await self._tournaments.renew(
                tournament, ORGANISER, receipt.key, lambda: tournament.keys.check_key(old)
            )
        return reply({"token": tournament.keys.key})

    async def _found(self, request: Request, body: Field, state: Tournament, seeding: str) -> Response:
        receipt = Receipt.of(KIND, read_optional_id(body["id"]), body.value)
        code = await self._services.codes.claim(
            request, KIND, TournamentHead, receipt, lambda code: first_rows(code, state, seeding, time.time())
        )
        keys = (await self._tournaments.tournament(code)).keys
        if keys.generation(ORGANISER):
            raise TokenRevoked
        return reply({"code": code, "token": keys.key}, 201)

    async def _commit(
        self, tournament: LiveTournament, event: Event, request_id: Field, length: int | None
    ) -> None:
        def decide(state: Tournament) -> Event:
            if length is not None and length != len(state.log):
                stale = StaleLength()
                stale.extra["length"] = len(state.log)
                raise stale
            return replace(event, at=time.time())

        await self._tournaments.change(
            tournament, decide, Receipt.of(_DESK, read_id(request_id), write_event(event))
        )

    async def _desk(self, request: Request) -> LiveTournament:
        return await open_desk(self._services, self._tournaments, request)

    async def _visit(self, request: Request) -> LiveTournament:
        with self._services.codes.guarded(request) as code:
            return await self._tournaments.tournament(code)


def _read_seeding(body: Field, default: str) -> str:
    return read_word(body["seeding"], schemas.SEEDINGS) if body["seeding"].given else default
