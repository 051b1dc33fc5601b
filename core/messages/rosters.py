"""A team list as it was read: the replies of `/rosters`, and what `bones roster --json` prints."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from core.codec.marks import Longest
from core.errors import Phrase
from core.roster.reader import Roster

_Text = Annotated[str, Longest(2000)]


@dataclass(frozen=True)
class ListedTeam:
    name: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class LeftOut:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class TeamList:
    teams: list[ListedTeam]
    warnings: list[_Text]
    notes: list[Phrase]
    """The warnings again, for translation."""
    paid: list[bool]
    left_out: list[LeftOut]
    skipped_columns: list[str]

    @staticmethod
    def of(roster: Roster) -> TeamList:
        return TeamList(
            teams=[ListedTeam(team.pair.title, team.players) for team in roster.teams],
            warnings=list(map(str, roster.warnings)),
            notes=list(roster.warnings),
            paid=[team.paid for team in roster.teams],
            left_out=[LeftOut(row.line, row.name, str(row.left_out)) for row in roster.left_out],
            skipped_columns=list(roster.skipped_columns),
        )


@dataclass(frozen=True)
class Sheet:
    title: str
    """Blank if no other sheet has names."""
    cells: list[list[_Text]]
