"""The HTTP routes of online tables."""

import json

from starlette.requests import Request
from starlette.responses import Response

from core.formats.record_json import write_record
from core.formats.rules_json import read_rules, write_rules
from core.room import MAX_NAME, REACTIONS
from core.seats import Seat
from server.api import limits
from server.api.bodies import read_body, read_id, read_name, read_optional_id, reply
from server.api.openapi import MATCH_RECORD, TEXT
from server.api.refusals import BadToken, TokenRevoked
from server.api.routing import Endpoint
from server.api.services import Services
from server.api.streams import EventStream
from server.api.tokens import Receipt, bearer, fingerprint, required_bearer
from server.store.database import Write
from server.store.models import TableHead
from server.tables import requests, schemas
from server.tables.live import LiveTable, TableFeed, moment_with
from server.tables.lobby import open_table
from server.tables.refusals import StaleVersion, UnknownMatch
from server.tables.service import TableService
from server.tables.state import Person
from server.tables.storage import first_rows
from server.tables.timers import wake_at
from server.tables.views import record_of

KIND = "table"


class TableRoutes:
    def __init__(self, services: Services, authority: TableService) -> None:
        self._services, self._authority = services, authority

    def endpoints(self) -> list[Endpoint]:
        """Routes are tried in order, so the move comes first."""
        table, view = "/tables/{code}", schemas.VIEW
        return [
            Endpoint("POST", f"{table}/actions", self.act, "Act", schemas.ACT, view, token="required"),
            Endpoint("GET", table, self.view_table, "Read the view", reply=view, token="optional"),
            Endpoint(
                "GET",
                f"{table}/events",
                self.follow_table,
                "Follow the view, with `presence` and `reaction` events",
                reply=view,
                token="optional",
                stream=True,
            ),
            Endpoint(
                "POST", "/tables", self.create_table, "Open a table", schemas.CREATE, schemas.CREATED, 201
            ),
            Endpoint("POST", f"{table}/seats", self.join, "Take a seat", schemas.JOIN, schemas.SEATED, 201),
            Endpoint("POST", f"{table}/reactions", self.react, "React", schemas.REACT, None, 204, "required"),
            Endpoint(
                "POST",
                f"{table}/token",
                self.move_seat,
                "Move the seat to another device, revoking this token",
                schemas.MOVE_SEAT,
                schemas.SEATED,
                token="required",
            ),
            Endpoint(
                "GET",
                f"{table}/record",
                self.read_record,
                "Read a match's record, up to its last finished game",
                reply=MATCH_RECORD,
                token="optional",
                query={"match": TEXT},
            ),
        ]

    async def act(self, request: Request) -> Response:
        token, body = required_bearer(request), await read_body(request)
        action = body["action"]
        with self._services.codes.guarded(request, proves_token=True) as code:
            table = await self._authority.table_to_change(code, token)
            # Only `leave` may be repeated with the token that it has revoked.
            if not (isinstance(action.value, dict) and action["type"].value == "leave"):
                table.state.seat_of(token)
            receipt = Receipt.of(token, read_id(body["id"]), action.mapping())
            self._services.limiter.spend(limits.CHANGES, token)
            try:
                await self._authority.change(
                    table,
                    lambda state: requests.perform(state, token, body["version"], action, table.moment()),
                    receipt,
                )
            except StaleVersion as stale:
                stale.extra["view"] = json.loads(table.view(table.state.find(token)))
                raise
        return reply(table.view(table.state.find(token)))

    async def create_table(self, request: Request) -> Response:
        body = await read_body(request)
        name, rules = read_name(body["name"], MAX_NAME), read_rules(body["rules"])
        timer, request_id = requests.read_timer(body["timer"]), read_optional_id(body["id"])
        token = self._services.issuer.derive(KIND, request_id)

        def rows(code: str) -> list[Write]:
            state = open_table(code, Person(name, fingerprint(token)), rules, timer, moment_with(frozenset()))
            return first_rows(state, wake_at(state, self._authority.pace))

        receipt = Receipt.of(KIND, request_id, [name, write_rules(rules), timer])
        code = await self._services.codes.claim(request, KIND, TableHead, receipt, rows)
        return reply({"code": code, **_seated(await self._authority.table(code), token)}, 201)

    async def join(self, request: Request) -> Response:
        body = await read_body(request)
        name, request_id = read_name(body["name"], MAX_NAME), read_optional_id(body["id"])
        seat = body["seat"].seat() if body["seat"].given else None
        with self._services.codes.guarded(request) as code:
            table = await self._authority.table(code)
        self._services.limiter.spend(limits.CHANGES, limits.address_of(request))
        token = self._services.issuer.derive("join", code, request_id)
        person = Person(name, fingerprint(token))
        await self._authority.change(
            table,
            lambda state: requests.join(state, person, seat, table.moment()),
            Receipt.of("join", request_id, [name, seat]),
        )
        return reply(_seated(table, token), 201)

    async def move_seat(self, request: Request) -> Response:
        old, body = required_bearer(request), await read_body(request)
        request_id = read_id(body["id"])
        token = self._services.issuer.derive("move", old, request_id)
        self._services.limiter.spend(limits.CHANGES, limits.address_of(request))
        with self._services.codes.guarded(request, proves_token=True) as code:
            table = await self._authority.table(code)
            await self._authority.change(
                table,
                lambda state: requests.move_token(state, old, fingerprint(token), table.moment()),
                Receipt.of(old, request_id, "move"),
            )
        return reply(_seated(table, token))

    async def view_table(self, request: Request) -> Response:
        table, seat = await self._visit(request)
        return reply(table.view(seat))

    async def follow_table(self, request: Request) -> EventStream:
        table, _ = await self._visit(request)
        feed = TableFeed(table, bearer(request))
        return EventStream(self._services.streams, limits.address_of(request), feed)

    async def react(self, request: Request) -> Response:
        body = await read_body(request)
        table, seat = await self._visit(request)
        if seat is None:
            raise BadToken
        reaction = requests.read_word(body["reaction"], REACTIONS)
        self._services.limiter.spend(limits.REACTIONS, f"{table.state.code}/{seat:d}")
        self._authority.presence.react(table, seat, reaction)
        return Response(status_code=204)

    async def read_record(self, request: Request) -> Response:
        table, _ = await self._visit(request)
        state, match_id = table.state, request.query_params.get("match")
        if match_id and match_id != state.setup.match_id:
            earlier = await self._authority.storage.load(state.code, match_id) if match_id.isalnum() else None
            if earlier is None:
                raise UnknownMatch
            state = earlier
        return reply(write_record(record_of(state)))

    async def _visit(self, request: Request) -> tuple[LiveTable, Seat | None]:
        """A bad token is refused, never taken for a spectator."""
        token = bearer(request)
        with self._services.codes.guarded(request, proves_token=token is not None) as code:
            table = await self._authority.table(code)
            return table, None if token is None else table.state.seat_of(token)


def _seated(table: LiveTable, token: str) -> dict[str, object]:
    if (seat := table.state.find(fingerprint(token))) is None:
        raise TokenRevoked
    return {"seat": seat, "token": token}
