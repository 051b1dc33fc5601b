"""Stores what this seat sees of each deal, and judges the server's proof by it."""

from __future__ import annotations

import secrets
from dataclasses import replace

from app.online.seen_deals import SeenDeals, Verdict
from app.online.stored import StoredSeat
from app.state.collection import Collection
from core.match.fair_deal import Proof
from core.match.record import Record
from core.match.seats import SEATS
from core.messages.public_table import PublicTable
from core.table.state import Phase, Table, table_view


class DealCheck:
    def __init__(self, seats: Collection[StoredSeat], seat: StoredSeat) -> None:
        self._seats, self._seat = seats, seat
        self._verdicts: dict[str, tuple[Proof, Verdict]] = {}

    @property
    def unfetched(self) -> list[str]:
        """The matches that aren't in History yet."""
        return list(self._seat.matches)

    def verdict_on(self, match_id: str) -> Verdict | None:
        return self._verdicts[match_id][1] if match_id in self._verdicts else None

    async def note(self, public: PublicTable, shown: str) -> SeenDeals:
        """`shown` is the id of the match on screen."""
        match_id = public.match_id
        value = secrets.token_hex(32) if public.phase is Phase.LOBBY else ""

        def noted(seat: StoredSeat) -> StoredSeat:
            seen = seat.seen(match_id) or SeenDeals(public.proof.chain_end, value)
            return replace(
                seat.with_match(match_id, seen.updated_from(public.table, public.proof)), shown=shown
            )

        if noted(self._seat) != self._seat:
            # From what is stored, since another tab may have chosen the value.
            self._seat = await self._seats.change(public.code, noted) or noted(self._seat)
        seen = self._seat.seen(match_id)
        assert seen is not None
        if public.games and self._verdicts.get(match_id, (None,))[0] != public.proof:
            self._verdicts[match_id] = public.proof, seen.judge(public.table, public.proof)
        return seen

    def judge_earlier(self, record: Record) -> None:
        """Of a match that this table has moved on from, in which the player may have had any seat."""
        if (seen := self._seat.seen(record.id)) and (proof := record.proof):
            ends = (table_view(Table(record.match), seat) for seat in SEATS)
            verdicts = (seen.updated_from(end, proof).judge(end, proof) for end in ends)
            sound = (verdict for verdict in verdicts if verdict is not Verdict.FAILED)
            self._verdicts[record.id] = proof, next(sound, Verdict.FAILED)
