"""The HTTP routes of online tables."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response

from core import codec
from core.match.record import Record
from core.match.seats import Seat
from core.messages.common import OnlyId
from core.messages.public_table import PublicTable
from core.messages.table_actions import Leave
from core.messages.tables import Act, Asked, AskForSeat, Join, NewTable, React, Seated, TableCreated
from core.table.public import tidy_code
from server.api import limits
from server.api.dependencies import (
    TOKEN_IS_OPTIONAL,
    TOKEN_IS_REQUIRED,
    OptionalToken,
    Shared,
    Token,
    from_app,
    limit_by_address,
)
from server.api.middleware import PREFIX
from server.api.refusals import TokenRevoked
from server.api.replies import reply
from server.api.routing import DirectRoute, MessageRoute
from server.api.services import Services
from server.api.streams import EventStream, stream_route
from server.api.tokens import Receipt, fingerprint, new_id, required_bearer
from server.store.database import Write
from server.store.models import TableHead
from server.tables.live import LiveTable, TableFeed, moment_with
from server.tables.refusals import StaleVersion, UnknownMatch, WatchOnly
from server.tables.service import KIND, TableService
from server.tables.state import Person, State
from server.tables.steps import requests
from server.tables.steps.latecomers import ticket_of
from server.tables.steps.lobby import open_table
from server.tables.steps.timers import due_at
from server.tables.storage import first_rows
from server.tables.views import record_of

router = APIRouter(prefix="/tables", route_class=MessageRoute)
Tables = Annotated[TableService, from_app("tables")]


async def _table(
    code: str, request: Request, token: OptionalToken, services: Shared, tables: Tables
) -> LiveTable:
    """A bad token is refused, never taken for a spectator."""
    with services.codes.guarded(request, code, proves_token=token is not None) as tidy:
        table = await tables.table(tidy)
        if token is not None:
            table.state.seat_of(token)
    return table


Table = Annotated[LiveTable, Depends(_table)]


def add_action_route(app: FastAPI) -> None:
    """On the application itself and before the routers, since FastAPI matches a router's routes twice."""
    app.router.add_api_route(
        f"{PREFIX}/tables/{{code}}/actions",
        act,
        methods=["POST"],
        response_model=PublicTable,
        openapi_extra=TOKEN_IS_REQUIRED,
        route_class_override=DirectRoute,
    )


async def act(code: str, body: Act, request: Request) -> Response:
    """Make a move, or take any other action."""
    token, shared = required_bearer(request), request.app.state
    services: Services = shared.services
    tables: TableService = shared.tables

    def step(state: State) -> State:
        return requests.perform(state, token, body.version, body.action, table.moment())

    with services.codes.guarded(request, code, proves_token=True) as tidy:
        table = await tables.table_to_change(tidy, token)
        # Only `leave` may be repeated with the token that it has revoked.
        if not isinstance(body.action, Leave):
            table.state.seat_of(token)
        services.limiter.spend(limits.CHANGES, token)
        try:
            await tables.change(table, step, Receipt.of(token, body.id, codec.write(body.action)))
        except StaleVersion as stale:
            stale.extra["view"] = json.loads(table.view(table.state.find(token), tidy))
            raise
    return reply(table.view(table.state.find(token), tidy))


@router.post("", status_code=201)
async def create_table(body: NewTable, request: Request, services: Shared, tables: Tables) -> TableCreated:
    """Open a table."""
    request_id = body.id or new_id()
    token = services.issuer.derive(KIND, request_id)

    def rows(code: str) -> list[Write]:
        host = Person(body.name, fingerprint(token))
        state = open_table(code, host, body.rules, body.timer, moment_with(frozenset()))
        return first_rows(state, due_at(state, tables.pace))

    receipt = Receipt.of(KIND, request_id, [body.name, codec.write(body.rules), body.timer])
    code = await services.codes.claim(request, KIND, TableHead, receipt, rows)
    return TableCreated(code=code, seat=_seat_of(await tables.table(code), token), token=token)


@router.post("/{code}/seats", status_code=201)
async def join(code: str, body: Join, request: Request, services: Shared, tables: Tables) -> Seated:
    """Take a seat."""
    with services.codes.guarded(request, code) as tidy:
        table = await tables.table(tidy)
    services.limiter.spend(limits.CHANGES, limits.address_of(request))
    request_id = body.id or new_id()
    token = services.issuer.derive("join", tidy, request_id)
    person = Person(body.name, fingerprint(token))
    receipt = Receipt.of("join", request_id, [body.name, body.seat])

    def step(state: State) -> State:
        if table.only_watches(tidy):
            raise WatchOnly
        return requests.join(state, person, body.seat, table.moment())

    await tables.change(table, step, receipt)
    return Seated(seat=_seat_of(table, token), token=token)


@router.post("/{code}/latecomers", status_code=202)
async def ask_for_seat(
    code: str, body: AskForSeat, request: Request, services: Shared, tables: Tables
) -> Asked:
    """Ask the host for a bot's seat. The token works once they agree."""
    with services.codes.guarded(request, code) as tidy:
        table = await tables.table(tidy)
    # Each request interrupts the table, so it is counted by the table.
    services.limiter.spend(limits.LATECOMERS, tidy)
    request_id = body.id or new_id()
    token = services.issuer.derive("latecomer", tidy, request_id)
    person, receipt = Person(body.name, fingerprint(token)), Receipt.of("latecomer", request_id, body.name)
    await tables.change(table, lambda state: requests.ask_for_seat(state, person, table.moment()), receipt)
    return Asked(ticket=ticket_of(person), token=token)


@router.post("/{code}/token", dependencies=[limit_by_address(limits.CHANGES)])
async def move_seat(
    code: str, body: OnlyId, request: Request, old: Token, services: Shared, tables: Tables
) -> Seated:
    """Move the seat to another device, revoking this token."""
    token = services.issuer.derive("move", old, body.id)
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        table = await tables.table(tidy)
        await tables.change(
            table,
            lambda state: requests.move_token(state, old, fingerprint(token), table.moment()),
            Receipt.of(old, body.id, "move"),
        )
    return Seated(seat=_seat_of(table, token), token=token)


@router.get("/{code}", response_model=PublicTable, openapi_extra=TOKEN_IS_OPTIONAL)
async def view_table(code: str, table: Table, token: OptionalToken) -> Response:
    """Read the view."""
    return reply(table.view(table.state.find(token), tidy_code(code)))


@stream_route(router, "/{code}/events", openapi_extra=TOKEN_IS_OPTIONAL)
async def follow_table(
    code: str, table: Table, request: Request, token: OptionalToken, services: Shared
) -> EventStream:
    """Follow the view, with `presence` and `reaction` events."""
    return EventStream(services.streams, limits.address_of(request), TableFeed(table, token, tidy_code(code)))


@router.post("/{code}/reactions", status_code=204, response_class=Response)
async def react(table: Table, body: React, token: Token, services: Shared, tables: Tables) -> None:
    """Send a reaction to everyone at the table."""
    seat = table.state.seat_of(token)
    services.limiter.spend(limits.REACTIONS, f"{table.state.code}/{seat:d}")
    tables.presence.react(table, seat, body.reaction)


@router.get("/{code}/record", openapi_extra=TOKEN_IS_OPTIONAL)
async def read_record(table: Table, tables: Tables, match: str = "") -> Record:
    """Read a match's record, up to its last finished game."""
    state: State | None = table.state
    if match and match != table.state.setup.match_id:
        state = await tables.storage.load(table.state.code, match) if match.isalnum() else None
    if state is None:
        raise UnknownMatch
    return record_of(state)


def _seat_of(table: LiveTable, token: str) -> Seat:
    if (seat := table.state.find(fingerprint(token))) is None:
        raise TokenRevoked
    return seat
