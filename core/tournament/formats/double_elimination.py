"""Double elimination: a team is out when it has lost two matches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Set

from core.tournament.facts import Facts, have_played
from core.tournament.formats.bracket import Bracket, bracket_for, met_by_late_team, size_for
from core.tournament.formats.bracket_progress import follow
from core.tournament.formats.format import Progress
from core.tournament.schedule import Side, Source, Takes
from core.tournament.views import Bye


class DoubleElimination:
    follow = staticmethod(follow)

    def schedule(self, seeds: frozenset[int]) -> Bracket:
        return bracket_for(seeds)

    def accepts(self, seeds: Set[int]) -> bool:
        return all(seed in seeds for seed in range(1, size_for(max(seeds)) // 2 + 1))

    def open_byes(self, facts: Facts, progress: Progress) -> list[Bye]:
        """Those on which no result rests."""
        bracket, byes = bracket_for(frozenset(facts.seeds)), []
        for seed in range(bracket.size // 2 + 1, bracket.size + 1):
            if seed in facts.seeds:
                continue
            met = met_by_late_team(bracket, seed)
            if not any(key in progress.winners for key in met):
                called = tuple(facts.labels[key].id for key in met if key in facts.calls)
                byes.append(Bye(seed, facts.seeds[bracket.size + 1 - seed], called))
        return byes

    def champion(self, progress: Progress) -> str | None:
        return progress.winners.get(max(progress.lineups, default=-1))

    def places(self, facts: Facts, progress: Progress) -> dict[str, int]:
        if not isinstance(bracket := progress.schedule, Bracket):
            return {}
        found = {team: bracket.places[key] for key, team in progress.losers.items() if key in bracket.places}
        demoted, champion = _demoted(facts, progress, bracket), self.champion(progress)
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


def _demoted(facts: Facts, progress: Progress, bracket: Bracket) -> dict[str, int]:
    """The withdrawn teams that finish lower than the bracket carries them, and where."""
    demoted = {
        team: _place_of_loser(bracket, key)
        for key in sorted(progress.both_withdrew, reverse=True)
        for team in progress.lineups[key]
        if team is not None
    }
    absent = {team for team, left in facts.withdrawn.items() if left.no_wins} - have_played(facts)
    return demoted | dict.fromkeys(absent, len(facts.seeds) + 1)


def _place_of_loser(bracket: Bracket, key: int) -> int:
    """For a team that loses this match and all after it."""
    if bracket.nodes[key].side is Side.WINNERS:
        dropped = Source(Takes.LOSER, key)
        key = next(later for later in bracket.onward[key] if dropped in bracket.nodes[later].sources)
    return bracket.places.get(key, 2)
