"""The one phone that keeps a match's score, and the hand-over to another."""

import json
from functools import partial

from starlette.requests import Request

from core import codec
from core.match.record import Record
from core.messages.tournament_cards import Keeper
from core.tournament.desk.results import seating_of
from server.api.refusals import TokenRevoked
from server.api.services import Services
from server.api.tokens import Receipt, fingerprint
from server.scores import storage as scores
from server.scores.service import LiveScoreService
from server.store.database import Notification, Write
from server.tournaments.cards import own_match
from server.tournaments.live import KEEPER, LiveTournament
from server.tournaments.service import TournamentService
from server.tournaments.storage import CHANGED, Link, inherit_view, link_row


class Keepers:
    def __init__(
        self, services: Services, tournaments: TournamentService, live_scores: LiveScoreService
    ) -> None:
        self._services, self._tournaments, self._scores = services, tournaments, live_scores

    async def appoint(
        self, request: Request, tournament: LiveTournament, table: int, match_id: str, request_id: str
    ) -> Keeper:
        """A new live score. The earlier keeper's is revoked in the same commit."""
        token = self._services.issuer.derive("keeper", tournament.code, request_id)
        receipt = Receipt.of(f"keeper {tournament.code}", request_id, match_id)
        link = await self._tournaments.change_with_retry(
            tournament, lambda: self._link(request, tournament, table, match_id, token, receipt)
        )
        record = json.loads(link.inherited)["record"] if link.inherited else None
        return Keeper(link.target, token, codec.read(Record | None, record))

    async def _link(
        self,
        request: Request,
        tournament: LiveTournament,
        table: int,
        match_id: str,
        token: str,
        receipt: Receipt,
    ) -> Link:
        seating = seating_of(own_match(tournament.state, table, match_id))
        earlier, position = tournament.current_links(KEEPER).get(match_id), len(tournament.links)
        notifications = [
            Notification(CHANGED, tournament.code),
            *([Notification(scores.CHANGED, earlier.target)] if earlier else []),
        ]

        def rows(code: str) -> list[Write]:
            link = Link(KEEPER, code, match_id, seating, earlier.inherited if earlier else None)
            return [
                *scores.first_rows(code, fingerprint(token)),
                link_row(tournament.code, position, link, owes_report=False),
                *(
                    scores.revocation(earlier.target, partial(inherit_view, tournament.code, position))
                    if earlier
                    else []
                ),
            ]

        code = await self._services.codes.claim(request, KEEPER, None, receipt, rows, notifications)
        await self._tournaments.catch_up(tournament)
        if earlier is not None:
            await self._scores.refresh(earlier.target)
        current = tournament.current_links(KEEPER).get(match_id)
        if current is None or current.target != code:
            raise TokenRevoked
        return current
