"""The tournament that a request names, for anyone, for its organiser, or for a table's card."""

from contextlib import suppress
from typing import Annotated, NamedTuple, cast

from fastapi import Depends, Request

from server.api import limits
from server.api.dependencies import Shared, Token
from server.api.refusals import BadToken
from server.api.tokens import required_bearer
from server.tournaments.keys import ORGANISER
from server.tournaments.live import LiveTournament
from server.tournaments.refusals import NotCard, NotOrganiser
from server.tournaments.service import TournamentService


async def _tournaments(request: Request) -> TournamentService:
    await request.app.state.clock_watch.check()
    return cast(TournamentService, request.app.state.tournaments)


Tournaments = Annotated[TournamentService, Depends(_tournaments)]


class Caller(NamedTuple):
    tournament: LiveTournament
    table: int
    """The number on the caller's card, or ORGANISER."""


async def _public(code: str, request: Request, services: Shared, tournaments: Tournaments) -> LiveTournament:
    with services.codes.guarded(request, code) as tidy:
        tournament = await tournaments.tournament(tidy)
        # None is needed here, so a bad one is ignored. A good one shows that the code is no guess.
        with suppress(BadToken):
            tournament.keys.holder_of(required_bearer(request))
            services.codes.note_right(request, tidy)
    return tournament


async def _caller(
    code: str, request: Request, token: Token, services: Shared, tournaments: Tournaments
) -> Caller:
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        tournament = await tournaments.tournament(tidy)
        holder = tournament.keys.holder_of(token)
    if request.method == "POST":
        services.limiter.spend(limits.CHANGES, token)
    return Caller(tournament, holder)


KeyOrCard = Annotated[Caller, Depends(_caller)]


async def _with_key(caller: KeyOrCard) -> LiveTournament:
    if caller.table != ORGANISER:
        raise NotOrganiser
    return caller.tournament


async def _with_card(caller: KeyOrCard) -> Caller:
    if caller.table == ORGANISER:
        raise NotCard
    return caller


Public = Annotated[LiveTournament, Depends(_public)]
WithKey = Annotated[LiveTournament, Depends(_with_key)]
WithCard = Annotated[Caller, Depends(_with_card)]
