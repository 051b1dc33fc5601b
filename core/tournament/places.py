"""Where each team finishes. Teams that share a place all take the best of it: 5, 5, 7, 7."""

from __future__ import annotations

from collections import Counter

from core.tournament.bracket import Bracket, Side, Source, Takes
from core.tournament.facts import Facts
from core.tournament.progress import Progress


def places(facts: Facts, progress: Progress, champion: str | None) -> dict[str, int]:
    """Of the teams whose place is known."""
    if (bracket := progress.bracket) is None:
        return {}
    found = {team: bracket.places[key] for key, team in progress.losers.items() if key in bracket.places}
    sunk = _sunk(facts, progress, bracket)
    if champion is not None:
        found |= {champion: 1, progress.losers[max(progress.lineups)]: 2}
    # The champion, and finalists who wait for the desk to choose, stay where they are.
    final = progress.lineups[max(progress.lineups)]
    for team in (champion,) if champion else final if all(final) else ():
        sunk.pop(team or "", None)
    last_match = {team: key for key, lineup in progress.lineups.items() for team in lineup}
    falls = Counter((_place_of_loser(bracket, last_match[team]), place) for team, place in sunk.items())
    # Each team that sinks from above a place, to it or below, moves that place up by one.
    return {
        team: place - sum(count for (high, low), count in falls.items() if high < place <= low)
        for team, place in (found | sunk).items()
    }


def have_played(facts: Facts) -> set[str]:
    return {team for it in facts.results.values() if it.score or not it.forfeit for team in it.teams}


def _sunk(facts: Facts, progress: Progress, bracket: Bracket) -> dict[str, int]:
    """The withdrawn teams that finish lower than the bracket carries them, and where."""
    sunk = {
        team: _place_of_loser(bracket, key)
        for key in sorted(progress.unwon, reverse=True)
        for team in progress.lineups[key]
        if team is not None
    }
    absent = {team for team, left in facts.withdrawn.items() if left.no_wins} - have_played(facts)
    return sunk | dict.fromkeys(absent, len(facts.seeds) + 1)


def _place_of_loser(bracket: Bracket, key: int) -> int:
    """For a team that loses this match and all after it."""
    if bracket.nodes[key].side is Side.WINNERS:
        dropped = Source(Takes.LOSER, key)
        key = next(later for later in bracket.onward[key] if dropped in bracket.nodes[later].sources)
    return bracket.places.get(key, 2)
