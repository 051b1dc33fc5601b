"""The HTTP routes of shared clubs."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel
from sqlmodel import select

from core.club.players import Players
from core.documents import match_copies
from core.match.names import check_visible
from core.match.record import Record
from core.match.seats import PerTeam, Team
from core.messages.players_json import read_players, read_seasons, write_players
from core.messages.record_json import read_record
from server.api import limits
from server.api.bodies import Body, BodyRoute, OptionalId, RequestId, name_up_to, number_in, read_by
from server.api.dependencies import Shared, Token, from_app, limit_by_address
from server.api.replies import Created, MatchRecord, TeamNames, encode, reply
from server.api.tokens import Receipt, fingerprint
from server.clubs.refusals import MatchWithBots, NotKeeper
from server.clubs.service import KIND, ClubService
from server.clubs.storage import Status, first_rows
from server.store.deletion import delete
from server.store.models import Club

MAX_CLUB_NAME = 60

router = APIRouter(prefix="/clubs", route_class=BodyRoute)
Clubs = Annotated[ClubService, from_app("clubs")]


class PlayerNames(BaseModel):
    name: str
    known_as: list[str]
    listed: bool


class NewClub(Body):
    id: OptionalId
    name: Annotated[str, name_up_to(MAX_CLUB_NAME)]


class ClubSettings(Body):
    max_bytes = 64_000
    players: Annotated[Players, read_by(read_players, list[PlayerNames])]
    seasons: Annotated[list[int], read_by(read_seasons, list[int])]


class SentMatch(Body):
    max_bytes = 200_000
    sender: RequestId
    version: Annotated[int, number_in(range(10**15))]
    record: Annotated[Record, read_by(lambda field: read_record(field.mapping()), MatchRecord)]


class ClubView(BaseModel):
    name: str
    is_keeper: bool
    invitation: str
    ladder: str


class Taken(BaseModel):
    status: Status


class ListedMatch(BaseModel):
    id: str
    started: str
    teams: PerTeam[TeamNames]
    totals: PerTeam[int]
    winner: Team | None


class ClubMatches(BaseModel):
    players: list[PlayerNames]
    seasons: list[int]
    matches: list[ListedMatch]


class Collection(BaseModel):
    format: str
    version: int
    matches: list[MatchRecord]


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
    key, receipt = services.issuer.derive(KIND, body.id), Receipt.of(KIND, body.id, body.name)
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
    settings = {"players": write_players(body.players), "seasons": body.seasons}
    await clubs.storage.set_settings(club.code, encode(settings).decode())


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


@router.get("/{code}/matches", response_model=ClubMatches, dependencies=[limit_by_address(limits.CLUB_READS)])
async def list_matches(club: AsMember, clubs: Clubs) -> Response:
    """List a club's players, and its matches, newest first."""
    async with clubs.working:
        results = await clubs.results(club)
    return reply(
        {
            "players": write_players(results.players),
            "seasons": results.seasons,
            "matches": results.matches[::-1],
        }
    )


@router.delete("/{code}/matches/{match}", status_code=204, response_class=Response)
async def remove_match(club: AsKeeper, match: str, clubs: Clubs) -> None:
    """Remove a match for good."""
    await clubs.storage.remove_match(club.code, match)


@router.get("/{code}/export", response_model=Collection, dependencies=[limit_by_address(limits.CLUB_EXPORTS)])
async def export_club(club: AsMember, clubs: Clubs) -> Response:
    """Give all of a club as one collection of matches."""
    async with clubs.working:
        return reply(await clubs.export(club))
