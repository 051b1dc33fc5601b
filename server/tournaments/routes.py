"""The HTTP routes of a tournament's desk, and of its public state."""

import asyncio
import json
import time
from dataclasses import replace
from random import SystemRandom

from fastapi import APIRouter, Request, Response

from core import codec
from core.messages.common import Created, OnlyId
from core.messages.tournament_file import TournamentFile
from core.messages.tournament_state import PublicTournament
from core.messages.tournaments import (
    DESK,
    AddEvent,
    CopyMerged,
    EventAdded,
    GiveResult,
    ImportTournament,
    MakeDraw,
    MergeCopy,
    NewKey,
    NewTournament,
)
from core.tournament.choice import FormatChoice
from core.tournament.desk.checks import check_new_names
from core.tournament.desk.signup import check_entrants, draw_order
from core.tournament.desk.transition import replay
from core.tournament.events import AddTeams, Changes, Configure, Draw, Event, LogLength, SetResult
from core.tournament.rejoin.merge import merge
from core.tournament.state import Tournament
from server.api import limits
from server.api.dependencies import Shared, Token, limit_by_address
from server.api.refusals import TokenRevoked
from server.api.replies import reply
from server.api.routing import MessageRoute
from server.api.streams import EventStream, stream_route
from server.api.tokens import Receipt, new_id
from server.store.models import TournamentHead
from server.tournaments.dependencies import Public, Tournaments, WithKey
from server.tournaments.keys import ORGANISER
from server.tournaments.live import TournamentFeed
from server.tournaments.refusals import StaleLength
from server.tournaments.service import KIND
from server.tournaments.storage import event_texts, first_rows

IMPORTS = limits.Rate("imports", 20, 0.05)

router = APIRouter(prefix="/tournaments", route_class=MessageRoute)


@router.post("", status_code=201)
async def create_tournament(
    body: NewTournament, request: Request, services: Shared, tournaments: Tournaments
) -> Created:
    """Start a tournament."""
    changes: Changes = {"name": body.name, "rules": body.rules}
    if body.tables is not None:
        changes["tables"] = body.tables
    if body.format or body.whole_totals or body.look_first:
        changes["format"] = body.format or FormatChoice()
        changes["whole_totals"], changes["look_first"] = body.whole_totals, body.look_first
    now = time.time()
    events: list[Event] = [Configure(changes, by=DESK, at=now)]
    if body.teams:
        events.append(AddTeams(body.teams, checked_in=True, by=DESK, at=now))
    for event in events:
        check_new_names(event)
    state = replay(new_id()[:32], events)
    check_entrants(state.settings, body.teams)
    if body.teams:
        state.format.check_field(state.settings.format, len(body.teams))
    return await _store_new(state, body.seeding, body, request, services, tournaments)


@router.post("/import", status_code=201, dependencies=[limit_by_address(IMPORTS)])
async def import_file(
    body: ImportTournament, request: Request, services: Shared, tournaments: Tournaments
) -> Created:
    """Carry a tournament on from its file."""
    state = await asyncio.to_thread(body.file.replay)
    return await _store_new(state, "listed", body, request, services, tournaments)


@router.get("/{code}", response_model=PublicTournament)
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


@router.post("/{code}/draw", response_model=PublicTournament)
async def draw(tournament: WithKey, body: MakeDraw, tournaments: Tournaments) -> Response:
    """Make the draw."""
    seeding = body.seeding or tournament.seeding
    random = SystemRandom() if seeding == "random" else None
    receipt = Receipt.of(DESK, body.id or new_id(), ["draw", seeding])
    await tournaments.change(
        tournament, lambda s: Draw(draw_order(s, random), by=DESK, at=time.time()), receipt
    )
    return reply(tournament.view())


@router.post("/{code}/matches/{match}/result", response_model=PublicTournament)
async def give_result(
    tournament: WithKey, match: str, body: GiveResult, tournaments: Tournaments
) -> Response:
    """Give or correct a result."""
    event = SetResult(match, body.winner, body.score, forfeit=body.forfeit, force=body.force, by=DESK, at=0)
    receipt = Receipt.of(DESK, body.id, codec.write(event))
    await tournaments.change(tournament, lambda _state: replace(event, at=time.time()), receipt)
    return reply(tournament.view())


@router.post("/{code}/changes")
async def change(tournament: WithKey, body: AddEvent, tournaments: Tournaments) -> EventAdded:
    """Add any event."""
    event = body.event
    check_new_names(event)

    def decide(state: Tournament) -> Event:
        if body.length not in (None, len(state.log)):
            raise StaleLength(len(state.log))
        return replace(event, at=time.time())

    await tournaments.change(tournament, decide, Receipt.of(DESK, body.id, codec.write(event)))
    return EventAdded(tournament.version)


@router.post("/{code}/rejoin", dependencies=[limit_by_address(IMPORTS)])
async def rejoin(tournament: WithKey, body: MergeCopy, tournaments: Tournaments) -> CopyMerged:
    """Merge in a desk's copy that carried on without the server. A repeat changes nothing."""
    copy = await asyncio.to_thread(body.file.replay)
    await tournaments.extend(tournament, lambda state: merge(state, copy, by=body.by or DESK, at=time.time()))
    facts = tournament.state.facts
    return CopyMerged(length=tournament.version, waiting=len(facts.pending) + len(facts.proposals))


@router.get("/{code}/file", response_model=TournamentFile)
async def read_file(tournament: WithKey, since: str = "0") -> Response:
    """Export the tournament, or its events from number `since` on."""
    first = codec.read(LogLength, int(since) if since.isdecimal() and len(since) < 10 else since, "since")
    state = tournament.state
    file = replace(TournamentFile.of(state), events=state.events[first:], length=len(state.log))
    return reply(await asyncio.to_thread(codec.write, file))


@router.post("/{code}/key", dependencies=[limit_by_address(limits.CHANGES)])
async def replace_key(
    code: str, body: OnlyId, request: Request, old: Token, services: Shared, tournaments: Tournaments
) -> NewKey:
    """Replace the key. Only this request may be repeated with the key that it has revoked."""
    receipt = Receipt.of(old, body.id, None)
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        tournament = await tournaments.tournament(tidy)
        await tournaments.renew(tournament, ORGANISER, receipt.key, lambda: tournament.keys.check_key(old))
    return NewKey(token=tournament.keys.key)


async def _store_new(
    state: Tournament,
    seeding: str,
    body: NewTournament | ImportTournament,
    request: Request,
    services: Shared,
    tournaments: Tournaments,
) -> Created:
    # Of the body as it came, unknown keys included, which is how the stored receipts were made.
    sent = await asyncio.to_thread(json.loads, request.scope["body"])
    receipt = await asyncio.to_thread(Receipt.of, KIND, body.id or new_id(), sent)
    events = await asyncio.to_thread(event_texts, state.events)
    code = await services.codes.claim(
        request,
        KIND,
        TournamentHead,
        receipt,
        lambda code: first_rows(code, state, events, seeding, time.time()),
    )
    # A repeated request to start one has made a state with another id and time than those stored.
    keys = (await tournaments.tournament(code, state if isinstance(body, ImportTournament) else None)).keys
    if keys.generation(ORGANISER):
        raise TokenRevoked
    return Created(code=code, token=keys.key)
