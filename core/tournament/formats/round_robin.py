"""Round robin: each team meets each other once. Every round is known from the draw."""

from __future__ import annotations

from dataclasses import replace

from core.tournament import errors
from core.tournament.choice import FormatChoice
from core.tournament.facts import Facts, Round
from core.tournament.formats.format import Progress
from core.tournament.formats.rounds import InRounds, with_bye_filled
from core.tournament.formats.rounds_progress import round_of
from core.tournament.limits import MAX_ROUND_ROBIN


class RoundRobin(InRounds):
    def check_field(self, choice: FormatChoice, teams: int) -> None:
        super().check_field(choice, teams)
        if teams > MAX_ROUND_ROBIN:
            raise errors.RoundRobinTooLarge(most=MAX_ROUND_ROBIN)

    def draw(self, facts: Facts) -> Facts:
        return _completed(facts, [])

    def accepts(self, facts: Facts) -> bool:
        matches, teams = sum(len(paired.tables) for paired in facts.rounds.values()), len(facts.seeds)
        return 2 * matches == teams * (teams - 1) and super().accepts(facts)

    def planned_rounds(self, facts: Facts) -> int:
        drawn = sum(not paired.cut for paired in facts.rounds.values())
        return drawn or len(facts.pairs) - 1 + len(facts.pairs) % 2

    def latest_round(self, facts: Facts) -> int:
        return max((round_of(key) for key in (*facts.calls, *facts.results, *facts.interrupted)), default=0)

    def has_room(self, facts: Facts, progress: Progress) -> bool:
        return len(facts.seeds) < MAX_ROUND_ROBIN and not self.is_over(facts, progress)

    def admit(self, facts: Facts, progress: Progress, team: str) -> Facts:
        """The rounds that have begun stay, and the rest are made anew."""
        begun = [facts.rounds[number + 1] for number in range(self.latest_round(facts))]
        if self.waiting(facts, progress):
            begun[-1] = with_bye_filled(begun[-1], team)
        return _completed(facts, begun)


def _completed(facts: Facts, begun: list[Round]) -> Facts:
    """By the circle method, less the meetings that `begun` has. Stored results depend on it."""
    teams, rounds = [team for _, team in sorted(facts.seeds.items())], list(begun)
    met = {frozenset(table) for paired in begun for table in paired.tables}
    circle, pivot = (teams, None) if len(teams) % 2 else (teams[:-1], teams[-1])
    for turn in range(len(circle)):
        tables = [(circle[turn], pivot)] if pivot else []
        for step in range(1, len(circle) // 2 + 1):
            one, other = sorted(((turn + step) % len(circle), (turn - step) % len(circle)))
            tables.append((circle[one], circle[other]))
        if new := tuple(table for table in tables if frozenset(table) not in met):
            seated = {team for table in new for team in table}
            rounds.append(Round(new, tuple(team for team in teams if team not in seated)))
    return replace(facts, rounds=dict(enumerate(rounds, start=1)))
