"""The few questions that a format answers."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Protocol

from core.tournament import errors
from core.tournament.choice import FormatChoice
from core.tournament.events import Teams
from core.tournament.facts import Facts, Result, Round
from core.tournament.schedule import Lineup, Schedule, Seating
from core.tournament.views import Bye


@dataclass(frozen=True, slots=True)
class Progress:
    lineups: dict[int, Lineup] = field(default_factory=dict)
    """Each real match; the second final only once it is needed."""
    partners: dict[int, Teams] = field(default_factory=dict)
    winners: dict[int, str] = field(default_factory=dict)
    """Who goes on from each match."""
    losers: dict[int, str] = field(default_factory=dict)
    playable: dict[int, Teams] = field(default_factory=dict)
    """The matches whose teams are known and free, and that are still to be decided."""
    both_withdrew: set[int] = field(default_factory=set)
    """Where two withdrawn teams meet. One still goes on, to forfeit again, so no slot is left empty."""
    desk_chooses: set[int] = field(default_factory=set)
    """The one of those, if any, in which the desk chooses the champion."""
    cut: Progress | None = field(default=None, compare=False)
    """Its own, which the rest includes."""
    schedule: Schedule | None = field(default=None, compare=False)
    source: Facts = field(default_factory=Facts, compare=False)
    """What it was worked out from."""
    revisited: set[int] = field(default_factory=set, compare=False)
    """Each node whose teams, result or winner may differ from those of the progress before."""

    def seated(self, key: int) -> tuple[str, ...]:
        """The teams that are known, and then their partners."""
        return (*filter(None, self.lineups[key]), *self.partners.get(key, ()))

    def seating(self, key: int) -> Seating | None:
        """None while a team is unknown, or if there is no such match."""
        one, other = self.lineups.get(key, (None, None))
        return Seating((one, other), self.partners.get(key)) if one and other else None

    def winner_by(self, key: int, *results: Result | None) -> str | None:
        """That of the first of these results which is of those who now meet there."""
        return next((it.winner for it in results if it and it.seating == self.seating(key)), None)

    def copy(self) -> Progress:
        """For a format's `follow` to change, as it does with `forget`."""
        parts = ("lineups", "winners", "losers", "playable", "both_withdrew", "desk_chooses")
        return replace(self, **{name: getattr(self, name).copy() for name in parts})

    def forget(self, key: int) -> None:
        for earlier in (self.winners, self.losers, self.playable):
            earlier.pop(key, None)
        self.both_withdrew.discard(key)
        self.desk_chooses.discard(key)


class Format(Protocol):
    seats: int = 2
    """How many of its teams sit at one table."""

    def check_field(self, choice: FormatChoice, teams: int) -> None:
        """Refuses a choice that doesn't suit so many."""
        return

    def draw(self, facts: Facts) -> Facts:
        """With whatever else the seeds settle."""
        return facts

    def accepts(self, facts: Facts) -> bool:
        """Whether the seeds and the rounds make a draw, as they must after an undo."""
        ...

    def follow(self, facts: Facts, before: Progress, restorable: Mapping[int, Result]) -> Progress:
        """Who plays next. A `restorable` result counts where `facts` has none for those teams."""
        ...

    def plan(self, facts: Facts, progress: Progress) -> Schedule:
        """Every match that it expects, paired yet or not."""
        ...

    def planned_rounds(self, facts: Facts) -> int | None:
        """Before any cut. None for a bracket."""
        return None

    def next_round(self, facts: Facts, progress: Progress) -> int | None:
        """The one that is due to be paired now."""
        return None

    def pair(self, facts: Facts, progress: Progress) -> Round:
        """That round."""
        raise errors.WrongPairing

    def open_byes(self, facts: Facts, progress: Progress) -> list[Bye]:
        """The seeds that a late team could take."""
        ...

    def admit(self, facts: Facts, progress: Progress, team: str) -> Facts:
        """With the matches of a late team, which has its seed in `facts`."""
        return facts

    def leaders(self, facts: Facts, progress: Progress) -> list[str]:
        """Once it is over: the champion, or those among whom the desk chooses."""
        ...

    def places(self, facts: Facts, progress: Progress) -> dict[str, int]:
        """Of the teams whose place is known. Those that share one all take the best of it: 5, 5, 7, 7."""
        ...

    def finished(self, facts: Facts, progress: Progress) -> Set[str]:
        """The teams that have no match left to play."""
        ...
