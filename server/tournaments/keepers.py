"""The one phone that keeps a match's score, and the hand-over to another."""

import json

from starlette.requests import Request

from core.tournament.results import both_teams
from server.api.commons import Commons
from server.api.refusals import TokenRevoked
from server.api.tokens import Receipt, fingerprint
from server.scores import board as scores
from server.store.database import Write
from server.store.models import SCORES
from server.tournaments.cards import own_match
from server.tournaments.hall import KEEPER, Hall
from server.tournaments.halls import Halls
from server.tournaments.storage import Link, link_row


class Keepers:
    def __init__(self, commons: Commons, halls: Halls, board: scores.Board) -> None:
        self._commons, self._halls, self._board = commons, halls, board

    async def appoint(
        self, request: Request, hall: Hall, table: int, match_id: str, request_id: str
    ) -> dict[str, object]:
        """A new live score. The earlier keeper's is revoked in the same commit."""
        token = self._commons.mint.derive("keeper", hall.code, request_id)
        receipt = Receipt.of(f"keeper {hall.code}", request_id, match_id)
        async with hall.lock:
            await self._halls.read_links(hall)
            teams = both_teams(own_match(hall.state, table, match_id))
            earlier = hall.current_links(KEEPER).get(match_id)
            view: str | None = None
            if earlier is not None:
                _, published = await self._halls.storage.shared_score(earlier.target)
                view = published or earlier.inherited

            def rows(code: str) -> list[Write]:
                link = Link(KEEPER, code, match_id, teams, view)
                return [
                    *scores.first_rows(code, fingerprint(token)),
                    link_row(hall.code, len(hall.links), link, owes_report=False),
                    *([scores.revocation(earlier.target)] if earlier else []),
                ]

            code = await self._commons.codes.claim(request, KEEPER, SCORES, receipt, rows)
            await self._halls.read_links(hall)
            current = hall.current_links(KEEPER).get(match_id)
            if current is None or current.target != code:
                raise TokenRevoked
            if earlier is not None and earlier.target != code:
                self._board.close_streams(earlier.target)
        return {
            "code": code,
            "token": token,
            "record": current.inherited and json.loads(current.inherited)["record"],
        }
