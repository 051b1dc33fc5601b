"""A match at a glance: all that lists and statistics need, without its events."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from core.codec.marks import OMIT_DEFAULT, REQUIRED, json_object
from core.match.lineup import lineup
from core.match.record import Record, Teams, without_partners
from core.match.seats import AnyTeam


def _as_written(summary: Summary) -> Summary:
    return summary if summary.is_partnership else replace(summary, teams=without_partners(summary.teams))


@json_object(check=_as_written)
@dataclass(frozen=True, slots=True)
class Summary:
    """Stored only as a cache: one that can't be read is made again."""

    id: str
    started: str
    teams: Teams
    """Its `lineup`."""
    totals: tuple[int, ...]
    target: int
    games: int
    winner: AnyTeam | None
    is_played: bool
    has_bots: Annotated[bool, REQUIRED] = False
    """As has each practice game."""
    is_partnership: Annotated[bool, OMIT_DEFAULT] = True
    others: Annotated[tuple[str, ...], OMIT_DEFAULT] = ()
    """Substitutes, or those whom they replaced, who aren't in `teams`."""

    @property
    def people(self) -> list[str]:
        return [*(name for pair in self.teams for name in pair.players), *self.others]


def summarise(record: Record) -> Summary:
    match, teams = record.match, lineup(record)
    everyone = dict.fromkeys([*(name for pair in record.teams for name in pair.players), *record.substitutes])
    return Summary(
        id=record.id,
        started=record.started,
        teams=teams,
        totals=match.totals,
        target=record.rules.target,
        games=len(match.finished),
        winner=match.winner,
        is_played=record.is_played,
        has_bots=record.has_bots,
        is_partnership=record.rules.is_partnership,
        others=tuple(name for name in everyone if all(name not in pair.players for pair in teams)),
    )


def people_in(matches: Iterable[Summary]) -> list[str]:
    """Each name in the matches without bots."""
    people = (name for match in matches if not match.has_bots for name in match.people)
    return list(dict.fromkeys(filter(None, people)))
