"""Double and single elimination: a team is out when it has lost two matches, or one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Set

from core.tournament.facts import Facts, Result, have_played
from core.tournament.formats.bracket import Bracket, met_by_late_team, size_for
from core.tournament.formats.bracket_progress import follow
from core.tournament.formats.format import Format, Progress
from core.tournament.schedule import Side, Source, Takes
from core.tournament.views import Bye


class Elimination(Format):
    def __init__(self, bracket_for: Callable[[frozenset[int]], Bracket]) -> None:
        self._bracket_for = bracket_for

    def follow(self, facts: Facts, before: Progress, restorable: Mapping[int, Result]) -> Progress:
        return follow(facts, before, restorable, self._bracket_for)

    def plan(self, facts: Facts, progress: Progress) -> Bracket:
        return self._bracket_for(frozenset(facts.seeds))

    def accepts(self, facts: Facts) -> bool:
        top_half = range(1, size_for(max(facts.seeds)) // 2 + 1)
        return all(seed in facts.seeds for seed in top_half) and not facts.rounds

    def open_byes(self, facts: Facts, progress: Progress) -> list[Bye]:
        """Those on which no result rests."""
        bracket, byes = self.plan(facts, progress), []
        for seed in range(bracket.size // 2 + 1, bracket.size + 1):
            if seed in facts.seeds:
                continue
            met = met_by_late_team(bracket, seed)
            if not any(key in progress.winners for key in met):
                called = tuple(facts.labels[key].id for key in met if key in facts.calls)
                byes.append(Bye(seed, facts.seeds[bracket.size + 1 - seed], called))
        return byes

    def leaders(self, facts: Facts, progress: Progress) -> list[str]:
        champion = _champion(progress)
        return [champion] if champion else []

    def finished(self, facts: Facts, progress: Progress) -> Set[str]:
        return self.places(facts, progress).keys()

    def places(self, facts: Facts, progress: Progress) -> dict[str, int]:
        if not isinstance(bracket := progress.schedule, Bracket):
            return {}
        found = {team: bracket.places[key] for key, team in progress.losers.items() if key in bracket.places}
        demoted, champion = _demoted(facts, progress, bracket), _champion(progress)
        if champion is not None:
            found |= {champion: 1, progress.losers[max(progress.lineups)]: 2}
        # The champion, and finalists who wait for the desk to choose, stay where they are.
        final = progress.lineups[max(progress.lineups)]
        for team in (champion,) if champion else final if all(final) else ():
            demoted.pop(team or "", None)
        last_match = {team: key for key, lineup in progress.lineups.items() for team in lineup}
        falls = Counter((_place_of_loser(bracket, last_match[team]), to) for team, to in demoted.items())
        # Each team that falls from above a place, to it or below, moves that place up by one.
        return {
            team: place - sum(count for (high, low), count in falls.items() if high < place <= low)
            for team, place in (found | demoted).items()
        }


def _champion(progress: Progress) -> str | None:
    return progress.winners.get(max(progress.lineups, default=-1))


def _demoted(facts: Facts, progress: Progress, bracket: Bracket) -> dict[str, int]:
    """The withdrawn teams that finish lower than the bracket carries them, and where."""
    demoted = {
        team: _place_of_loser(bracket, key)
        for key in sorted(progress.both_withdrew, reverse=True)
        for team in progress.lineups[key]
        if team is not None
    }
    absent = {team for team, left in facts.withdrawn.items() if left.no_wins} - have_played(facts)
    return demoted | dict.fromkeys(absent.intersection(facts.seeds.values()), len(facts.seeds) + 1)


def _place_of_loser(bracket: Bracket, key: int) -> int:
    """For a team that loses this match and all after it."""
    if bracket.nodes[key].side is Side.WINNERS:
        dropped = Source(Takes.LOSER, key)
        key = next(later for later in bracket.onward[key] if dropped in bracket.nodes[later].sources)
    return bracket.places.get(key, 2)
