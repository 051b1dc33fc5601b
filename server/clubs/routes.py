"""The HTTP routes of clubs."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlmodel import select

from core.documents import kinds
from core.documents.edits import Edits
from core.documents.errors import NotKeeper
from core.documents.migrating import club_id
from core.messages import club as messages
from core.messages.common import Created, OnlyId
from core.messages.documents import Page, SentDocuments, Stored, Version
from server.api import limits
from server.api.dependencies import Shared, Token, from_app, limit_by_address
from server.api.refusals import BadToken
from server.api.replies import reply
from server.api.routing import MessageRoute
from server.api.tokens import Receipt, fingerprint, new_id
from server.clubs.service import KEEPER, KIND, Caller, ClubService, Results
from server.clubs.storage import first_rows
from server.store.deletion import delete
from server.store.models import Club

router = APIRouter(prefix="/clubs", route_class=MessageRoute)
Clubs = Annotated[ClubService, from_app("clubs")]


async def _as_invited(code: str, request: Request, token: Token, services: Shared, clubs: Clubs) -> Caller:
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        return await clubs.caller(await clubs.storage.club(tidy), token)


AsInvited = Annotated[Caller, Depends(_as_invited)]


async def _as_member(caller: AsInvited) -> Caller:
    if not caller.member:
        raise BadToken
    return caller


async def _as_keeper(caller: AsInvited, token: Token, services: Shared) -> Caller:
    if not caller.is_keeper:
        raise NotKeeper
    services.limiter.spend(limits.CHANGES, token)
    return caller


AsMember = Annotated[Caller, Depends(_as_member)]
AsKeeper = Annotated[Caller, Depends(_as_keeper)]


@router.post("", status_code=201)
async def create_club(body: messages.NewClub, request: Request, services: Shared) -> Created:
    """Start a club, or give one a new home. The token is its keeper's key."""
    request_id = body.id or new_id()
    key = services.issuer.derive(KIND, request_id)
    receipt = Receipt.of(KIND, request_id, [body.name, body.club] if body.club else body.name)
    code = await services.codes.claim(
        request,
        KIND,
        Club,
        receipt,
        lambda new: first_rows(new, body.name, body.club or club_id(new), fingerprint(key)),
    )
    return Created(code=code, token=key)


@router.get("/{code}")
async def view_club(caller: AsInvited, clubs: Clubs) -> messages.ClubView:
    """Give a club's name, links and players."""
    club = caller.club
    ladder = f"t/{club.code}/ladder/{clubs.ladder_link(club)}"
    players = await clubs.derive(club, lambda results: tuple(results.contents.players.listed))
    return messages.ClubView(
        club.name, caller.is_keeper, clubs.invitation(club), ladder, club.club_id, players
    )


@router.delete("/{code}", status_code=204, response_class=Response)
async def delete_club(caller: AsKeeper, services: Shared) -> None:
    """Delete a club and all its documents from this server."""
    await delete(services.database, services.peers, select(Club.code).where(Club.code == caller.club.code))


@router.post("/{code}/revoke", status_code=204, response_class=Response)
async def revoke_links(caller: AsKeeper, clubs: Clubs) -> None:
    """Replace the invitation and the ladder's link. Members stay in."""
    await clubs.storage.renew_links(caller.club.code, ladder_too=True)


@router.post("/{code}/invitation", status_code=204, response_class=Response)
async def replace_invitation(caller: AsKeeper, clubs: Clubs) -> None:
    """Replace the invitation alone."""
    await clubs.storage.renew_links(caller.club.code, ladder_too=False)


@router.post("/{code}/members", status_code=201, dependencies=[limit_by_address(limits.CLUB_JOINS)])
async def join_club(caller: AsInvited, body: messages.NewMember, clubs: Clubs) -> messages.Joined:
    """Exchange the invitation for a token of this device's own."""
    if caller.member and not caller.is_keeper:
        raise NotKeeper
    return messages.Joined(*await clubs.add_member(caller.club.code, body.name, body.id or new_id()))


@router.get("/{code}/members")
async def list_members(caller: AsKeeper, clubs: Clubs) -> messages.Members:
    """List the devices that have joined, oldest first."""
    rows = await clubs.storage.members(caller.club.code)
    return messages.Members(
        tuple(messages.Member(row.member, row.name, row.joined, row.shut_out) for row in rows)
    )


@router.delete("/{code}/members/{member}", status_code=204, response_class=Response)
async def shut_out_member(caller: AsKeeper, member: str, clubs: Clubs) -> None:
    """Shut one device out, and replace the invitation."""
    await clubs.storage.shut_out(caller.club.code, member)


async def _with_a_key(code: str, request: Request, token: Token, services: Shared, clubs: Clubs) -> Club:
    """Today's key, or the one before it."""
    with services.codes.guarded(request, code, proves_token=True) as tidy:
        club = await clubs.storage.club(tidy)
        if token != club.previous_key:
            await _as_keeper(await clubs.caller(club, token), token, services)
    return club


@router.post("/{code}/key")
async def replace_club_key(
    club: Annotated[Club, Depends(_with_a_key)], token: Token, body: OnlyId, clubs: Clubs
) -> messages.NewKey:
    """Replace the keeper's key. Members stay in."""
    return messages.NewKey(await clubs.replace_key(club.code, token, body.id))


@router.post("/{code}/documents", dependencies=[limit_by_address(limits.CLUB_WRITES)])
async def send_documents(caller: AsMember, body: SentDocuments, clubs: Clubs) -> Stored:
    """Add versions, in any order and however often."""
    return Stored(await clubs.store(caller, body.documents))


@router.get("/{code}/documents", response_model=Page, dependencies=[limit_by_address(limits.CLUB_PAGES)])
async def fetch_documents(caller: AsMember, clubs: Clubs, since: str = "") -> Response:
    """Give a page of the versions stored since a cursor. It is empty at the end."""
    return reply(await clubs.page(caller.club, since))


@router.get("/{code}/ladder", dependencies=[limit_by_address(limits.CLUB_READS)])
async def view_ladder(caller: AsMember, clubs: Clubs) -> messages.LadderView:
    """Give this season's ladder, best first."""

    def rungs(results: Results, *, of_pairs: bool) -> tuple[messages.Rung, ...]:
        standings = results.standings(of_pairs=of_pairs)
        return tuple(messages.Rung(one.place, one.title, one.won, one.lost, one.rating) for one in standings)

    return await clubs.derive(
        caller.club,
        lambda results: messages.LadderView(rungs(results, of_pairs=False), rungs(results, of_pairs=True)),
    )


@router.get("/{code}/matches", dependencies=[limit_by_address(limits.CLUB_READS)])
async def list_matches(caller: AsInvited, clubs: Clubs) -> messages.ClubMatches:
    """List a club's players, and its matches, newest first."""

    def listing(results: Results) -> messages.ClubMatches:
        club = results.contents
        return messages.ClubMatches(club.players, club.seasons, club.matches[::-1])

    return await clubs.derive(caller.club, listing)


@router.delete("/{code}/matches/{match}", status_code=204, response_class=Response)
async def remove_match(caller: AsKeeper, match: str, clubs: Clubs) -> None:
    """Remove a match, and its twins."""

    def removals(results: Results) -> list[Version]:
        club = results.contents
        if club.match(match) is None and kinds.match_key(match) in club.documents:
            return []  # It has no body left.
        return Edits(club, KEEPER, True, lambda: new_id()[:16]).remove_match(match)

    await clubs.store(caller, await clubs.derive(caller.club, removals))


@router.get(
    "/{code}/export", response_model=dict[str, object], dependencies=[limit_by_address(limits.CLUB_EXPORTS)]
)
async def export_club(caller: AsInvited, clubs: Clubs) -> Response:
    """Give a club's matches as one collection."""
    return reply(await clubs.derive(caller.club, Results.export))
