"""A team asks for a place from its own phone, and waits for the desk."""

import time

from fastapi import APIRouter, Request

from core.match.names import check_visible
from core.match.record import Pair
from core.messages.tournaments import SignedUp, SignUp
from core.text.direction import tidy_name
from core.tournament.desk import notes
from core.tournament.desk.checks import check_pair
from core.tournament.desk.signup import check_entrants
from core.tournament.events import AddTeams, Propose
from core.tournament.state import Tournament
from server.api import limits
from server.api.dependencies import Shared
from server.api.routing import MessageRoute
from server.api.tokens import Receipt, fingerprint
from server.tournaments.dependencies import Public, Tournaments
from server.tournaments.refusals import SignUpClosed, TooManySignUps

SIGN_UPS = limits.Rate("sign-ups", 60, 0.2)
# Anyone with the code may sign up, and must fill neither the desk's screen nor the log.
MOST_WAITING, MOST_EVER = 100, 1000

router = APIRouter(prefix="/tournaments/{code}", route_class=MessageRoute)


@router.post("/sign-ups", status_code=202)
async def sign_up(
    tournament: Public, body: SignUp, request: Request, services: Shared, tournaments: Tournaments
) -> SignedUp:
    """Ask for a place. It is filed once, however often it comes."""
    check_visible(body.name, *body.players)
    pair = Pair((tidy_name(body.players[0]), tidy_name(body.players[1])), tidy_name(body.name))
    check_pair(pair)
    # A request's id is a secret of its sender's, and events go into files.
    name = fingerprint("sign-up", body.id)[:24]

    def decide(state: Tournament) -> Propose:
        if not state.takes_sign_ups:
            raise SignUpClosed
        check_entrants(state.settings, [Pair(pair.players)])
        ever = sum(isinstance(event, Propose) for event in state.events)
        if len(state.facts.proposals) >= MOST_WAITING or ever >= MOST_EVER:
            raise TooManySignUps
        services.limiter.spend(SIGN_UPS, limits.address_of(request))
        now = time.time()
        return Propose(name, AddTeams((pair,), by=notes.SIGN_UP, at=now), by=notes.SIGN_UP, at=now)

    await tournaments.change(
        tournament, decide, Receipt.of(notes.SIGN_UP, body.id, [body.name, body.players])
    )
    return SignedUp(sign_up=name)
