"""The TV of a club's evening."""

import hmac

from fastapi import APIRouter, Request, Response

from core.club.evening.lineups import in_turn, should_wait
from core.club.evening.tally import tally
from core.text.links import app_link
from server.api import limits
from server.api.dependencies import limit_by_address
from server.api.refusals import UnknownCode
from server.evenings.routes import Evenings
from server.evenings.service import EveningOver
from server.pages.rendering import invitation_base, render, respond

_LEADERS = 3

router = APIRouter(prefix="/{code}/tv", dependencies=[limit_by_address(limits.REQUESTS)])


@router.api_route("/{evening}/{token}", methods=["GET", "HEAD"])
async def tv(code: str, evening: str, token: str, request: Request, evenings: Evenings) -> Response:
    try:
        with evenings.services.codes.guarded(request, code, proves_token=True) as tidy:
            club = await evenings.clubs.storage.club(tidy)
            if not (token.isascii() and hmac.compare_digest(token, evenings.token(club, evening))):
                raise UnknownCode
        log = await evenings.log(club, evening)
    except (UnknownCode, EveningOver) as refusal:
        return respond(request, render(request, "evening_over", {"status": refusal.status}), refusal.status)
    view, base = await evenings.view(club, evening, log), invitation_base(request)
    tables = {one.table: (one.teams, one.totals, False) for one in view.tables}
    called = {table: four for table, four in log.next_lineups.items() if not should_wait(log.evening, four)}
    tables |= {table: (four, None, True) for table, four in called.items()}
    seated = {name for four in called.values() for team in four for name in team}
    values = {
        "name": club.name,
        "settings": log.evening.settings,
        "tables": sorted(tables.items()),
        "waiting": [who for who in in_turn(log.evening) if seated.isdisjoint(who)],
        "leaders": [standing for standing in tally(log.evening) if standing.won][:_LEADERS],
        "link": base and app_link(base, f"/score/{club.code}/{evening}/{token}", request.app.state.app_url),
    }
    return respond(request, render(request, "evening", values))
