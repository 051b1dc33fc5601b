"""The HTTP routes of a club's evening. Its steps and its members' results go as documents."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from core import codec
from core.messages.documents import Stored
from core.messages.evenings import EveningView, ForClub, KeepScore, TableScore
from core.messages.scores import ScoreView
from server.api import limits
from server.api.dependencies import Shared, Token, from_app
from server.api.refusals import BadToken
from server.api.routing import MessageRoute
from server.api.tokens import fingerprint
from server.evenings.service import EveningService
from server.scores.routes import OwnCode, Scores
from server.store.models import Club

router = APIRouter(route_class=MessageRoute)
Evenings = Annotated[EveningService, from_app("evenings")]


async def _club(code: str, evening: str, request: Request, token: Token, evenings: Evenings) -> Club:
    """For a member, or for whoever has the evening's token."""
    with evenings.services.codes.guarded(request, code, proves_token=True) as tidy:
        club = await evenings.clubs.storage.club(tidy)
        is_guest = token == fingerprint(evenings.token(club, evening))
        if not is_guest and not (await evenings.clubs.caller(club, token)).member:
            raise BadToken
    return club


InTheHall = Annotated[Club, Depends(_club)]


@router.get("/clubs/{code}/evenings/{evening}")
async def view_evening(club: InTheHall, evening: str, evenings: Evenings) -> EveningView:
    """Give the matches in play, with their live totals."""
    return await evenings.view(club, evening, await evenings.log(club, evening))


@router.post("/clubs/{code}/evenings/{evening}/matches/{match}")
async def keep_tables_score(
    club: InTheHall, evening: str, match: str, body: KeepScore, request: Request, evenings: Evenings
) -> TableScore:
    """Become the phone that keeps a match's score."""
    evenings.services.limiter.spend(limits.CHANGES, f"{club.code} {evening}")
    return await evenings.keep_score(request, club, await evenings.log(club, evening), match, body)


@router.post("/scores/{code}/result")
async def file_result(
    own_code: OwnCode, body: ForClub, request: Request, services: Shared, scores: Scores, evenings: Evenings
) -> Stored:
    """Give the club a table's live score, if its match is over."""
    view = codec.loads(ScoreView, (await scores.score(own_code)).view.decode())
    if view.record is None or view.winner is None:
        return Stored(0)
    with services.codes.guarded(request, body.club, proves_token=True) as tidy:
        return Stored(
            await evenings.file_result(await evenings.clubs.storage.club(tidy), own_code, view.record)
        )
