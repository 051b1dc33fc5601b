"""The HTTP routes of a tournament's desk, and of its public state."""

import asyncio
import time
from dataclasses import replace
from random import SystemRandom

from fastapi import APIRouter, Request, Response

from core.messages import tournament_json
from core.messages.fields import Field
from core.messages.tournament_events_json import as_new, read_event, write_event
from core.tournament.checks import check_new_names
from core.tournament.events import AddTeams, Changes, Configure, Draw, Event, SetResult
from core.tournament.merge import merge
from core.tournament.signup import draw_order
from core.tournament.state import Tournament
from core.tournament.transition import replay
from server.api import limits
from server.api.bodies import BodyRoute, OnlyId
from server.api.dependencies import Shared, Token, limit_by_address
from server.api.refusals import TokenRevoked
from server.api.replies import Created, reply
from server.api.streams import EventStream, stream_route
from server.api.tokens import Receipt, new_id
from server.store.models import TournamentHead
from server.tournaments import schemas
from server.tournaments.dependencies import Public, Tournaments, WithKey
from server.tournaments.keys import ORGANISER
from server.tournaments.live import TournamentFeed
from server.tournaments.refusals import StaleLength
from server.tournaments.schemas import TournamentState
from server.tournaments.service import KIND
from server.tournaments.storage import event_texts, first_rows

DESK = "desk"
IMPORTS = limits.Rate("imports", 20, 0.05)

router = APIRouter(prefix="/tournaments", route_class=BodyRoute)


@router.post("", status_code=201)
async def create_tournament(
    body: schemas.NewTournament, request: Request, services: Shared, tournaments: Tournaments
) -> Created:
    """Start a tournament."""
    changes: Changes = {"name": body.name, "rules": body.rules}
    if body.tables is not None:
        changes["tables"] = body.tables
    now = time.time()
    events: list[Event] = [Configure(changes, by=DESK, at=now)]
    if body.teams:
        events.append(AddTeams(body.teams, checked_in=True, by=DESK, at=now))
    for event in events:
        check_new_names(event)
    state = replay(new_id()[:32], events)
    return await _store_new(state, body.seeding or "listed", body, request, services, tournaments)


@router.post("/import", status_code=201, dependencies=[limit_by_address(IMPORTS)])
async def import_file(
    body: schemas.Import, request: Request, services: Shared, tournaments: Tournaments
) -> Created:
    """Carry a tournament on from its file."""
    state = await asyncio.to_thread(tournament_json.read_tournament, body.file)
    return await _store_new(state, "listed", body, request, services, tournaments)


@router.get("/{code}", response_model=TournamentState)
async def view_tournament(tournament: Public) -> Response:
    """Read the public state."""
    return reply(tournament.view())


@router.delete("/{code}", status_code=204, response_class=Response)
async def delete_tournament(tournament: WithKey, tournaments: Tournaments) -> None:
    """Delete the tournament, with its matches' live scores and online tables."""
    await tournaments.delete(tournament)


@stream_route(router, "/{code}/events")
async def follow_tournament(tournament: Public, request: Request, services: Shared) -> EventStream:
    """Follow the public state."""
    return EventStream(services.streams, limits.address_of(request), TournamentFeed(tournament))


@router.post("/{code}/draw", response_model=TournamentState)
async def draw(tournament: WithKey, body: schemas.MakeDraw, tournaments: Tournaments) -> Response:
    """Make the draw."""
    seeding = body.seeding or tournament.seeding
    random = SystemRandom() if seeding == "random" else None
    receipt = Receipt.of(DESK, body.id, ["draw", seeding])
    await tournaments.change(
        tournament, lambda s: Draw(draw_order(s, random), by=DESK, at=time.time()), receipt
    )
    return reply(tournament.view())


@router.post("/{code}/matches/{match}/result", response_model=TournamentState)
async def give_result(
    tournament: WithKey, match: str, body: schemas.Result, tournaments: Tournaments
) -> Response:
    """Give or correct a result."""
    event = SetResult(match, body.winner, body.score, forfeit=body.forfeit, force=body.force, by=DESK, at=0)
    receipt = Receipt.of(DESK, body.id, write_event(event))
    await tournaments.change(tournament, lambda _state: replace(event, at=time.time()), receipt)
    return reply(tournament.view())


@router.post("/{code}/changes")
async def change(tournament: WithKey, body: schemas.Change, tournaments: Tournaments) -> schemas.Length:
    """Add any event."""
    event = read_event(Field({"by": DESK, **as_new(body.event), "at": 0}, "event"))
    check_new_names(event)

    def decide(state: Tournament) -> Event:
        if body.length not in (None, len(state.log)):
            raise StaleLength(len(state.log))
        return replace(event, at=time.time())

    await tournaments.change(tournament, decide, Receipt.of(DESK, body.id, write_event(event)))
    return schemas.Length(length=tournament.version)


@router.post("/{code}/rejoin", dependencies=[limit_by_address(IMPORTS)])
async def rejoin(tournament: WithKey, body: schemas.Rejoin, tournaments: Tournaments) -> schemas.Rejoined:
    """Merge in a desk's copy that carried on without the server. A repeat changes nothing."""
    copy = await asyncio.to_thread(tournament_json.read_tournament, body.file)
    await tournaments.extend(tournament, lambda state: merge(state, copy, by=body.by or DESK, at=time.time()))
    facts = tournament.state.facts
    return schemas.Rejoined(length=tournament.version, waiting=len(facts.pending) + len(facts.proposals))


@router.get("/{code}/file", response_model=schemas.TournamentFile)
async def read_file(tournament: WithKey, since: str = "0") -> Response:
    """Export the tournament, or its events from number `since` on."""
    first = Field(int(since) if since.isdecimal() and len(since) < 10 else since, "since").number(
        schemas.LENGTHS
    )
    state = tournament.state
    file = await asyncio.to_thread(tournament_json.write_tournament, state, first)
    return reply({**file, "length": len(state.log)})


@router.post("/{code}/key", dependencies=[limit_by_address(limits.CHANGES)])
async def replace_key(
    code: str, body: OnlyId, request: Request, old: Token, services: Shared, tournaments: Tournaments
) -> schemas.Key:
    """Replace the key. Only this request may be repeated with the key that it has revoked."""
    receipt = Receipt.of(old, body.id, None)
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        tournament = await tournaments.tournament(tidy)
        await tournaments.renew(tournament, ORGANISER, receipt.key, lambda: tournament.keys.check_key(old))
    return schemas.Key(token=tournament.keys.key)


async def _store_new(
    state: Tournament,
    seeding: str,
    body: schemas.NewTournament | schemas.Import,
    request: Request,
    services: Shared,
    tournaments: Tournaments,
) -> Created:
    receipt = await asyncio.to_thread(Receipt.of, KIND, body.id, body.sent.value)
    events = await asyncio.to_thread(event_texts, state.events)
    code = await services.codes.claim(
        request,
        KIND,
        TournamentHead,
        receipt,
        lambda code: first_rows(code, state, events, seeding, time.time()),
    )
    # A repeated request to start one has made a state with another id and time than those stored.
    keys = (await tournaments.tournament(code, state if isinstance(body, schemas.Import) else None)).keys
    if keys.generation(ORGANISER):
        raise TokenRevoked
    return Created(code=code, token=keys.key)
