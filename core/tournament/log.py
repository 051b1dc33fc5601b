"""The log: each event, with the names and numbers of its moment, for a screen to put into words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from core.tournament.events import Event
from core.tournament.facts import Label, Patch
from core.tournament.schedule import Seating


class Called(NamedTuple):
    match: str
    number: int
    table: int
    seating: Seating


@dataclass(frozen=True, slots=True)
class Entry:
    index: int
    event: Event
    """Its class is the kind of change; it carries `by` and `at`."""
    steady_at: float
    """Its time as if no clock had been set."""
    match: Label | None
    """The match that it is about. An undo has its target's, and an approval its report's."""
    names: dict[str, str]
    """By id, each team that it is about, as then named (before a rename, for one)."""
    called: tuple[Called, ...]
    """The matches that went to a table because of it."""
    affected: tuple[Label, ...]
    """The later matches that it cleared or took off a table."""
    own: Patch = field(repr=False)
    side_effects: Patch = field(repr=False)
    """What followed from `own`: calls to freed tables, and results that no longer stood."""
    toggled: int = field(default=0, repr=False)
    """For an undo, a bit for its target, for that one's target if it is an undo too, and so on."""
    left_undone: int = field(default=0, repr=False)
    """Those of `toggled` that it left undone."""

    @property
    def undos(self) -> int:
        """How many undos lead from it to `first`, itself included."""
        return self.toggled.bit_count()

    @property
    def first(self) -> int:
        """The index of the change that a chain of undos takes back or brings back."""
        return (self.toggled & -self.toggled).bit_length() - 1 if self.toggled else self.index

    @property
    def teams_added(self) -> list[str]:
        return [key for (name, key), (old, _) in self.own.items() if name == "pairs" and old is None]
