"""A match at a glance: all that lists and statistics need, without its events."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from core.codec.marks import REQUIRED
from core.match.record import Pair, Record
from core.match.seats import PerTeam, Team


@dataclass(frozen=True, slots=True)
class Summary:
    """Stored only as a cache: one that can't be read is made again."""

    id: str
    started: str
    teams: PerTeam[Pair]
    totals: PerTeam[int]
    target: int
    games: int
    winner: Team | None
    is_played: bool
    has_bots: Annotated[bool, REQUIRED] = False
    """As has each practice game."""


def summarise(record: Record) -> Summary:
    match = record.match
    return Summary(
        id=record.id,
        started=record.started,
        teams=record.teams,
        totals=match.totals,
        target=record.rules.target,
        games=len(match.finished),
        winner=match.winner,
        is_played=record.is_played,
        has_bots=record.has_bots,
    )


def people_in(matches: Iterable[Summary]) -> list[str]:
    """Each name in the matches without bots."""
    pairs = (pair for match in matches if not match.has_bots for pair in match.teams)
    return list(dict.fromkeys(name for pair in pairs for name in pair.players if name))
