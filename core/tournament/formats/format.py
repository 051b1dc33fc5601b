"""The few questions that a format answers."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Protocol

from core.tournament.events import Teams
from core.tournament.facts import Facts, Result
from core.tournament.schedule import Lineup, Schedule
from core.tournament.views import Bye


@dataclass(frozen=True, slots=True)
class Progress:
    lineups: dict[int, Lineup] = field(default_factory=dict)
    """Each real match; the second final only once it is needed."""
    winners: dict[int, str] = field(default_factory=dict)
    """Who goes on from each match."""
    losers: dict[int, str] = field(default_factory=dict)
    playable: dict[int, Teams] = field(default_factory=dict)
    """The matches that have both their teams, and are still to be decided."""
    both_withdrew: set[int] = field(default_factory=set)
    """Where two withdrawn teams meet. One still goes on, to forfeit again, so no slot is left empty."""
    desk_chooses: set[int] = field(default_factory=set)
    """The one of those, if any, in which the desk chooses the champion."""
    schedule: Schedule | None = field(default=None, compare=False)
    source: Facts = field(default_factory=Facts, compare=False)
    """What it was worked out from."""
    revisited: set[int] = field(default_factory=set, compare=False)
    """Each node whose teams, result or winner may differ from those of the progress before."""


class Format(Protocol):
    def schedule(self, seeds: frozenset[int]) -> Schedule:
        """The matches that these seeds would play."""

    def accepts(self, seeds: Set[int]) -> bool:
        """Whether they make a draw, as they must after an undo."""

    def follow(self, facts: Facts, before: Progress, restorable: Mapping[int, Result]) -> Progress:
        """Who plays next. A `restorable` result counts where `facts` has none for those teams."""

    def open_byes(self, facts: Facts, progress: Progress) -> list[Bye]:
        """The seeds that a late team could take."""

    def champion(self, progress: Progress) -> str | None:
        """None until it is over."""

    def places(self, facts: Facts, progress: Progress) -> dict[str, int]:
        """Of the teams whose place is known. Those that share one all take the best of it: 5, 5, 7, 7."""
