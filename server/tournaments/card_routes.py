"""The HTTP routes of a tournament's tables: their cards, and what a card may do."""

import time
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request, Response

from core.messages.card_report import CardReport
from core.messages.common import OnlyId
from core.messages.tournament_cards import (
    Card,
    Cards,
    CardView,
    Keeper,
    MatchStatus,
    Verdict,
    VoidTable,
    WithCode,
)
from core.tournament.desk.reports import corrected_by, is_questionable, with_partners
from core.tournament.desk.transition import apply
from core.tournament.errors import UnknownTable
from core.tournament.events import Dismiss, Report
from core.tournament.limits import TABLES
from core.tournament.state import Tournament
from server.api.dependencies import from_app
from server.api.routing import MessageRoute
from server.api.tokens import Receipt, fingerprint
from server.tournaments import cards
from server.tournaments.dependencies import KeyOrCard, Tournaments, WithCard, WithKey
from server.tournaments.keepers import Keepers
from server.tournaments.keys import ORGANISER
from server.tournaments.online import OnlineMatches

_TABLE_NAMES = {str(table): table for table in TABLES}

Online = Annotated[OnlineMatches, from_app("online_matches")]

router = APIRouter(prefix="/tournaments/{code}", route_class=MessageRoute)


@router.get("/cards")
async def list_cards(tournament: WithKey) -> Cards:
    """List each table's card."""
    numbers = [table.number for table in tournament.state.tables]
    return Cards(cards=[Card(table=n, token=tournament.keys.card(n)) for n in numbers])


@router.post("/cards/{table}/revoke")
async def revoke_card(tournament: WithKey, table: str, body: OnlyId, tournaments: Tournaments) -> Card:
    """Give a table a new card."""
    if (number := _TABLE_NAMES.get(table)) is None:
        raise UnknownTable(table=table[:10])
    await tournaments.renew(tournament, number, Receipt.of("card", body.id, None).key, lambda: None)
    return Card(table=number, token=tournament.keys.card(number))


@router.get("/card")
async def view_card(card: WithCard) -> CardView:
    """Read the match at a card's table."""
    return cards.card_view(card.tournament, card.table)


@router.get("/matches/{match}")
async def view_match(caller: KeyOrCard, match: str) -> MatchStatus:
    """Read what has become of a match."""
    return cards.match_status(caller.tournament, match)


@router.post("/reports")
async def report(card: WithCard, body: CardReport, tournaments: Tournaments) -> Verdict:
    """Report a result. It is filed once, however often it comes."""
    # A request's id is a secret of its sender's, and events go into files.
    report_id, by = fingerprint("report", body.id)[:24], f"table {card.table}"
    sent = Report(report_id, body.match, body.teams, body.winner, body.score, by=by, at=0)
    sent = replace(sent, table=card.table, forfeit=body.forfeit, partners=body.partners)

    def decide(state: Tournament) -> Report | Dismiss:
        if report_id not in state.reports:
            cards.check_may_report(state, card.table, body.match)
        report = with_partners(state, replace(sent, at=time.time()))
        report = replace(report, questioned=is_questionable(state, report))
        if (mistyped := corrected_by(state, report)) is None:
            return report
        apply(state, report)  # A report that is refused must take none with it.
        return Dismiss(mistyped.id, by=by, at=report.at)

    while True:
        await tournaments.change(card.tournament, decide, None)
        if report_id in card.tournament.state.reports:
            break
    reason = card.tournament.state.reports[report_id].held_for
    return Verdict(status="held" if reason else "accepted", reason=reason)


@router.post("/matches/{match}/keeper")
async def keep_score(
    card: WithCard,
    match: str,
    body: OnlyId,
    request: Request,
    keepers: Annotated[Keepers, from_app("keepers")],
) -> Keeper:
    """Become the match's scorekeeper."""
    return await keepers.appoint(request, card.tournament, card.table, match, body.id)


@router.post("/matches/{match}/online")
async def play_online(caller: KeyOrCard, match: str, request: Request, online: Online) -> WithCode:
    """Play the match at an online table."""
    if caller.table != ORGANISER:
        cards.own_match(caller.tournament.state, caller.table, match)
    return WithCode(code=await online.seating_code(request, caller.tournament, match))


@router.post("/matches/{match}/void", status_code=204, response_class=Response)
async def void_online(tournament: WithKey, match: str, body: VoidTable, online: Online) -> None:
    """Void the match's online table. It is named, so that a repeat can't void the next one."""
    await online.void(tournament, match, body.online)
