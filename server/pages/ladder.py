"""A club's ladder, for anyone who has its link."""

from fastapi import APIRouter, Request, Response

from core.club.ladder import NAMELESS
from core.club.seasons import ALL_SEASONS, latest_season
from server.api import limits
from server.api.dependencies import Shared, limit_by_address
from server.api.refusals import UnknownCode
from server.clubs.routes import Clubs
from server.clubs.service import Results
from server.pages.rendering import BUILD, language_of, render, respond

_ROWS_SHOWN = 200

router = APIRouter(prefix="/{code}/ladder", dependencies=[limit_by_address(limits.REQUESTS)])


@router.api_route("/{link}", methods=["GET", "HEAD"])
@router.api_route("/{link}/{season}", methods=["GET", "HEAD"])
async def ladder(
    code: str, link: str, request: Request, services: Shared, clubs: Clubs, season: str = ""
) -> Response:
    try:
        with services.codes.guarded(request, code, proves_token=True) as tidy:
            club = await clubs.storage.club(tidy)
            if not clubs.is_ladder_link(club, link):
                raise UnknownCode
    except UnknownCode:
        return respond(request, render(request, "no_ladder", {}), 404)
    tag = f'W/"{BUILD}-{language_of(request)}-{club.epoch[:8]}-{club.version}"'
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers={"ETag": tag})
    values = await clubs.derive(club, lambda results: _tables(results, season))
    values |= {"name": club.name, "address": f"t/{club.code}/ladder/{link}"}
    response = respond(request, render(request, "ladder", values))
    response.headers["ETag"] = tag
    return response


def _tables(results: Results, season: str) -> dict[str, object]:
    starts = results.contents.seasons
    seasons = [*range(latest_season(starts), 0, -1), ALL_SEASONS]
    shown = next((number for number in seasons if str(number) == season), seasons[0])
    players, pairs = (results.standings(shown, of_pairs=kind)[:_ROWS_SHOWN] for kind in (False, True))
    return {
        "seasons": seasons if starts else [],
        "season": shown,
        "players": players,
        "pairs": pairs,
        "nameless": NAMELESS,
    }
