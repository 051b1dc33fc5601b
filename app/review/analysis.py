"""A game's review as it comes in."""

from __future__ import annotations

import asyncio
from collections.abc import Collection

import flet as ft

from core import review
from core.match.record import Record
from core.match.seats import SEATS, Seat
from core.review import Finding

MOST_FINDINGS = 5


class Analysis(ft.Observable):
    def __init__(self) -> None:
        self.chances: tuple[float, ...] = ()
        self.findings: tuple[Finding, ...] = ()
        """The costliest first."""
        self.done = False

    async def run(self, record: Record, number: int, seats: Collection[Seat]) -> None:
        await asyncio.sleep(0.05)  # The screen is drawn first.
        findings = review.findings(record, number, seats)
        chances = []
        for chance in review.chances(record, number):
            chances.append(chance)
            await asyncio.sleep(0)
        self.chances = tuple(chances)
        for finding in findings:
            if finding is not None:
                self.findings = tuple(
                    sorted((*self.findings, finding), key=lambda each: -each.points)[:MOST_FINDINGS]
                )
            await asyncio.sleep(0)
        self.done = True


def seats_to_review(record: Record) -> tuple[Seat, ...]:
    """The people's, where the record says who they were."""
    people = tuple(seat for seat in SEATS if not (record.seating and record.seating.bots[seat]))
    return people or SEATS
