"""What passes between the steps, and the limits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated, TypeAlias

from core.codec.marks import Longest
from core.errors import N_, Phrase, Refusal
from core.match.record import Pair
from core.text.json_text import MEGABYTE

MAX_BYTES = MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 100
MAX_TEAMS = 256
MAX_NAME = 60
KEYS_APART = 10**7

NOT_A_TEAM = Phrase(N_("Doesn’t look like a team"))
TITLE = Phrase(N_("A title, headings or a total"))
TWO_PLAYERS = N_("Line {0}: “{1}” and “{2}” were read as two players, not as a team and its player.")
NO_NAME = N_("Line {0}: “{1}” is where a player should be, but doesn't look like a name.")

Cell: TypeAlias = Annotated[str, Longest(MAX_BYTES)]
Role = Enum("Role", "TEAM PLAYER_1 PLAYER_2 PLAYERS FIRST_NAME LAST_NAME TEAM_NUMBER PAID SKIP")
"""What a column holds."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """From 1, as an editor counts. Line 0 holds the headings that typed lines are given."""
    cells: tuple[Cell, ...]
    after_gap: bool = False
    has_bullet: bool = False
    is_chatter: bool = False
    doubts: tuple[Phrase, ...] = ()
    is_unicode: bool = True
    """If not, its accents may have been misread."""

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Choice:
    """How to read the rows: a role for each column, and by line the reason to leave a row out."""

    roles: tuple[Role, ...]
    left_out: Mapping[int, Phrase]
    headings: Row
    doubts: tuple[Phrase, ...] = ()
    unclear: Refusal | None = None

    def columns(self, *roles: Role) -> list[int]:
        return [column for role in roles for column, its in enumerate(self.roles) if its is role]

    def with_roles(self, changed: Mapping[int, Role], *doubts: Phrase) -> "Choice":
        roles = tuple(changed.get(column, role) for column, role in enumerate(self.roles))
        return replace(self, roles=roles, doubts=self.doubts + doubts)


@dataclass(frozen=True, slots=True)
class Entry:
    """A team, or a row that was left out and what it would be as one."""

    line: int
    name: str
    players: tuple[str, ...] = ()
    paid: bool = False
    left_out: Phrase | None = None
    doubts: tuple[Phrase, ...] = ()
    fault: Refusal | None = None
    part: int = 0
    """Where people come alone, how many are named before this one on the line."""

    @property
    def key(self) -> int:
        """Tells it from the list's other entries."""
        return self.line + self.part * KEYS_APART

    @property
    def pair(self) -> Pair:
        first, second, *_ = *self.players, "", ""
        return Pair((first, second), self.name)
