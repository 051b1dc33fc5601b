"""A club's matches, and a phone that holds them."""

import itertools
from datetime import UTC, datetime, timedelta

from core.match.events import Score
from core.match.record import Pair
from core.match.seats import Team
from tests.support import phones
from tests.support.device import scored

_MINUTES = itertools.count()


def match(match_id, table="Ana Cruz Ben Dee", points=(150, 0), started=None):
    """Of tonight, and later than each made before it."""
    names = table.split()
    started = started or (datetime.now(UTC) - timedelta(hours=9, minutes=-next(_MINUTES))).isoformat()
    games = [Score(team, points[team]) for team in sorted(Team, key=points.__getitem__) if points[team]]
    return scored(match_id, *games, teams=(Pair(tuple(names[:2])), Pair(tuple(names[2:]))), started=started)


def three_nights():
    """With names as different people type them."""
    for number, table in enumerate(["Ana Ramón Ben Dee", "ramon ANA Ben Tito", "Dee Ben Ana Alberto"]):
        yield match(f"m{number}", table, started=f"2026-01-0{number + 1}T20:00:00+00:00")


class Phone(phones.Phone):
    @property
    def totals(self):
        """Of the club's matches."""
        return {one.id: one.totals for one in self.app.club.club.matches} if self.app.club.club else None

    async def has(self, **totals):
        await self.until(lambda: self.totals == totals, totals)

    async def correct(self, record):
        await self.app.matches.save(record, replacing=await self.app.matches.load(record.id))
