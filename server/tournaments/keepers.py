"""The one phone that keeps a match's score, and the hand-over to another."""

import json
from functools import partial

from starlette.requests import Request

from core.tournament.results import both_teams
from server.api.refusals import TokenRevoked
from server.api.services import Services
from server.api.tokens import Receipt, fingerprint
from server.scores import service as scores
from server.store.database import Notification, Write
from server.tournaments.cards import own_match
from server.tournaments.live import KEEPER, LiveTournament
from server.tournaments.service import TournamentService
from server.tournaments.storage import CHANGED, Link, inheritance, link_row


class Keepers:
    def __init__(self, services: Services, halls: TournamentService, board: scores.LiveScoreService) -> None:
        self._services, self._halls, self._board = services, halls, board

    async def appoint(
        self, request: Request, hall: LiveTournament, table: int, match_id: str, request_id: str
    ) -> dict[str, object]:
        """A new live score. The earlier keeper's is revoked in the same commit."""
        token = self._services.issuer.derive("keeper", hall.code, request_id)
        receipt = Receipt.of(f"keeper {hall.code}", request_id, match_id)
        link = await self._halls.racing(
            hall, lambda: self._link(request, hall, table, match_id, token, receipt)
        )
        record = link.inherited and json.loads(link.inherited)["record"]
        return {"code": link.target, "token": token, "record": record}

    async def _link(
        self, request: Request, hall: LiveTournament, table: int, match_id: str, token: str, receipt: Receipt
    ) -> Link:
        teams = both_teams(own_match(hall.state, table, match_id))
        earlier, position = hall.current_links(KEEPER).get(match_id), len(hall.links)
        news = [
            Notification(CHANGED, hall.code),
            *([Notification(scores.CHANGED, earlier.target)] if earlier else []),
        ]

        def rows(code: str) -> list[Write]:
            link = Link(KEEPER, code, match_id, teams, earlier.inherited if earlier else None)
            return [
                *scores.first_rows(code, fingerprint(token)),
                link_row(hall.code, position, link, owes_report=False),
                *(
                    scores.revocation(earlier.target, partial(inheritance, hall.code, position))
                    if earlier
                    else []
                ),
            ]

        code = await self._services.codes.claim(request, KEEPER, None, receipt, rows, news)
        await self._halls.catch_up(hall)
        if earlier is not None:
            await self._board.refresh(earlier.target)
        current = hall.current_links(KEEPER).get(match_id)
        if current is None or current.target != code:
            raise TokenRevoked
        return current
