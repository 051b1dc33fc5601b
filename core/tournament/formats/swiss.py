"""Swiss: a set number of rounds, each paired by the standings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from core.tournament import errors
from core.tournament.choice import FormatChoice
from core.tournament.facts import Facts, Round
from core.tournament.formats.format import Progress
from core.tournament.formats.matching import Field
from core.tournament.formats.rounds import InRounds, with_bye_filled


def usual_rounds(teams: int) -> int:
    """Enough to leave one team unbeaten. Stored draws depend on it."""
    return (teams - 1).bit_length()


def most_rounds(teams: int) -> int:
    """After these, each has met each other."""
    return teams - 1 + teams % 2


class Swiss(InRounds):
    def check_field(self, choice: FormatChoice, teams: int) -> None:
        super().check_field(choice, teams)
        if (choice.rounds or 0) > most_rounds(teams):
            raise errors.TooManyRounds(rounds=choice.rounds, teams=teams, most=most_rounds(teams))

    def draw(self, facts: Facts) -> Facts:
        choice = facts.settings.format
        choice = replace(choice, rounds=choice.rounds or usual_rounds(len(facts.seeds)))
        return replace(facts, settings=replace(facts.settings, format=choice))

    def planned_rounds(self, facts: Facts) -> int:
        return facts.settings.format.rounds or usual_rounds(len(facts.seeds or facts.pairs))

    def has_room(self, facts: Facts, progress: Progress) -> bool:
        called = sum(paired.called for paired in facts.rounds.values())
        return called < self.planned_rounds(facts) or bool(self.waiting(facts, progress))

    def admit(self, facts: Facts, progress: Progress, team: str) -> Facts:
        if not self.waiting(facts, progress):
            return facts
        last = len(facts.rounds)
        return replace(facts, rounds={**facts.rounds, last: with_bye_filled(facts.rounds[last], team)})

    def pair(self, facts: Facts, progress: Progress) -> Round:
        if len(facts.rounds) >= self.planned_rounds(facts):
            return super().pair(facts, progress)
        tallies = self.staying_in_order(facts, progress)
        field = Field(list(tallies), [each.wins for each in tallies.values()], facts)
        tables = tuple(tuple(field.order[at] for at in table) for table in self.seat(field, not facts.rounds))
        seated = {team for table in tables for team in table}
        return Round(tables, tuple(team for team in field.order if team not in seated))

    def seat(self, field: Field, first_round: bool) -> Sequence[Sequence[int]]:
        half, left_over = divmod(len(field.order), 2)
        if first_round:
            return [(at, half + at) for at in range(half)]
        return field.best_pairs(field.opposed, left_over)
