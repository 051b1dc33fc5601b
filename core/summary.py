"""A match at a glance: all that lists and statistics need, without its events."""

from __future__ import annotations

from dataclasses import dataclass

from core.record import Pair, Record
from core.seats import PerTeam, Team


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    started: str
    teams: PerTeam[Pair]
    totals: PerTeam[int]
    target: int
    games: int
    winner: Team | None
    is_played: bool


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
    )
