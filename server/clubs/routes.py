"""The HTTP routes of shared clubs."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlmodel import select

from core import codec
from core.documents import match_copies
from core.match.names import check_visible
from core.messages.club import ClubMatches, ClubSettings, ClubView, NewClub, SentMatch, Taken
from core.messages.common import Created
from server.api import limits
from server.api.dependencies import Shared, Token, from_app, limit_by_address
from server.api.replies import reply
from server.api.routing import MessageRoute
from server.api.tokens import Receipt, fingerprint, new_id
from server.clubs.refusals import MatchWithBots, NotKeeper
from server.clubs.service import KIND, ClubService
from server.clubs.storage import first_rows
from server.store.deletion import delete
from server.store.models import Club

router = APIRouter(prefix="/clubs", route_class=MessageRoute)
Clubs = Annotated[ClubService, from_app("clubs")]


async def _as_member(code: str, request: Request, token: Token, services: Shared, clubs: Clubs) -> Club:
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        club = await clubs.storage.club(tidy)
        clubs.check_token(club, token)
    return club


AsMember = Annotated[Club, Depends(_as_member)]


async def _as_keeper(club: AsMember, token: Token, services: Shared) -> Club:
    if token != club.key:
        raise NotKeeper
    services.limiter.spend(limits.CHANGES, token)
    return club


AsKeeper = Annotated[Club, Depends(_as_keeper)]


@router.post("", status_code=201)
async def create_club(body: NewClub, request: Request, services: Shared) -> Created:
    """Start a shared club. The token is its keeper's key."""
    request_id = body.id or new_id()
    key, receipt = services.issuer.derive(KIND, request_id), Receipt.of(KIND, request_id, body.name)
    code = await services.codes.claim(
        request, KIND, Club, receipt, lambda new: first_rows(new, body.name, fingerprint(key))
    )
    return Created(code=code, token=key)


@router.get("/{code}")
async def view_club(club: AsMember, token: Token, clubs: Clubs) -> ClubView:
    """Give a club's name and links."""
    ladder = f"t/{club.code}/ladder/{clubs.ladder_link(club)}"
    return ClubView(
        name=club.name, is_keeper=token == club.key, invitation=clubs.invitation(club), ladder=ladder
    )


@router.put("/{code}", status_code=204, response_class=Response)
async def set_up_club(club: AsKeeper, body: ClubSettings, clubs: Clubs) -> None:
    """Say which names are one player's, and when each season starts."""
    check_visible(*(player.name for player in body.players.all))
    await clubs.storage.set_settings(club.code, codec.dumps(body))


@router.delete("/{code}", status_code=204, response_class=Response)
async def delete_club(club: AsKeeper, services: Shared) -> None:
    """Delete a club and all its matches."""
    await delete(services.database, services.peers, select(Club.code).where(Club.code == club.code))


@router.post("/{code}/revoke", status_code=204, response_class=Response)
async def revoke_links(club: AsKeeper, clubs: Clubs) -> None:
    """Replace the invitation and the ladder's link."""
    await clubs.storage.renew_links(club.code)


@router.post("/{code}/matches", dependencies=[limit_by_address(limits.CLUB_MATCHES)])
async def send_match(club: AsMember, body: SentMatch, clubs: Clubs) -> Taken:
    """Add a match, or replace an earlier version of it."""
    record = match_copies.with_plain_names(match_copies.with_plain_id(body.record.without_game_in_hand()))
    if record.has_bots:
        raise MatchWithBots
    check_visible(*(name for pair in record.teams for name in (pair.name, *pair.players)))
    return Taken(
        status=await clubs.storage.put_match(club.code, record, fingerprint(body.sender), body.version)
    )


@router.get("/{code}/matches", dependencies=[limit_by_address(limits.CLUB_READS)])
async def list_matches(club: AsMember, clubs: Clubs) -> ClubMatches:
    """List a club's players, and its matches, newest first."""
    async with clubs.working:
        results = await clubs.results(club)
    return ClubMatches(results.players, results.seasons, results.matches[::-1])


@router.delete("/{code}/matches/{match}", status_code=204, response_class=Response)
async def remove_match(club: AsKeeper, match: str, clubs: Clubs) -> None:
    """Remove a match for good."""
    await clubs.storage.remove_match(club.code, match)


@router.get(
    "/{code}/export", response_model=dict[str, object], dependencies=[limit_by_address(limits.CLUB_EXPORTS)]
)
async def export_club(club: AsMember, clubs: Clubs) -> Response:
    """Give all of a club as one collection of matches."""
    async with clubs.working:
        return reply(await clubs.export(club))
