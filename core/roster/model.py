"""What a list is read into, the steps on the way, and the limits."""

from __future__ import annotations

from dataclasses import dataclass

from core.formats.fields import Phrase
from core.formats.json_text import MEGABYTE
from core.record import Pair

MAX_BYTES = MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 100
MAX_TEAMS = 256
MAX_NAME = 60


@dataclass(frozen=True, slots=True)
class Roster:
    teams: tuple[Pair, ...]
    warnings: tuple[Phrase, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    """A row that holds something. `line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    cells: tuple[str, ...]
    after_gap: bool = False

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Entry:
    """A team as it was found, not yet checked."""

    line: int
    name: str
    players: tuple[str, ...] = ()
