"""Who stands where in the bracket, given the draw, the results and the withdrawals."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from heapq import heappop, heappush

from core.tournament.events import Teams
from core.tournament.facts import Facts, Result, changed_keys
from core.tournament.formats.bracket import Bracket
from core.tournament.formats.format import Progress
from core.tournament.schedule import Side, Takes


def follow(
    facts: Facts,
    before: Progress,
    restorable: Mapping[int, Result],
    bracket_for: Callable[[frozenset[int]], Bracket],
) -> Progress:
    """Decides again only the matches that the changes since `before` reach."""
    if 1 not in facts.seeds:
        return Progress(revisited=set(before.lineups))
    stale = {*changed_keys(before.source.results, facts.results), *restorable}
    if not isinstance(before.schedule, Bracket) or changed_keys(before.source.seeds, facts.seeds):
        bracket = bracket_for(frozenset(facts.seeds))
        stale.update(bracket.nodes, before.lineups)
        before = Progress()
    else:
        bracket = before.schedule
        if teams := set(changed_keys(before.source.withdrawn, facts.withdrawn)):
            stale.update(key for key, lineup in before.lineups.items() if not teams.isdisjoint(lineup))
    if not stale:
        return replace(before, source=facts, revisited=stale)
    progress = replace(before.copy(), schedule=bracket, source=facts, revisited=stale)
    # A node's key is above those of the nodes that feed it.
    queue = sorted(key for key in stale if key in bracket.nodes)
    while queue:
        key = heappop(queue)
        _decide(facts, progress, bracket, key, restorable)
        if _standing(progress, key) != _standing(before, key):
            for later in bracket.onward[key]:
                if later not in stale:
                    stale.add(later)
                    heappush(queue, later)
    return progress


def _standing(progress: Progress, key: int) -> tuple[object, ...]:
    return (
        progress.lineups.get(key),
        progress.winners.get(key),
        progress.losers.get(key),
        key in progress.both_withdrew,
    )


def _decide(
    facts: Facts, progress: Progress, bracket: Bracket, key: int, restorable: Mapping[int, Result]
) -> None:
    """A result counts only for the two teams that played it."""
    progress.forget(key)
    if key == bracket.if_needed and not _final_levelled(progress, bracket.final):
        progress.lineups.pop(key, None)
        return
    known = {Takes.SEED: facts.seeds, Takes.WINNER: progress.winners, Takes.LOSER: progress.losers}
    (takes, of), (other_takes, other_of) = bracket.nodes[key].sources
    one, other = progress.lineups[key] = known[takes].get(of), known[other_takes].get(other_of)
    if one is None or other is None:
        return
    winner = progress.winner_by(key, facts.results.get(key), restorable.get(key))
    if one in facts.withdrawn and other in facts.withdrawn:
        winner = _between_withdrawn(facts, progress, bracket, key, (one, other), winner)
    elif winner is None and (one in facts.withdrawn or other in facts.withdrawn):
        winner = other if one in facts.withdrawn else one
    elif winner is None:
        progress.playable[key] = one, other
    if winner is not None:
        progress.winners[key] = winner
        progress.losers[key] = other if winner == one else one


def _between_withdrawn(
    facts: Facts, progress: Progress, bracket: Bracket, key: int, teams: Teams, given: str | None
) -> str | None:
    """Who goes on, if `given` is the winner that a result names. None until the desk has chosen."""
    left = {team: facts.withdrawn[team] for team in teams}
    later = max(teams, key=lambda team: (left[team].event, left[team].order))
    if not left[later].no_wins or key in left[later].won:
        return given or later
    is_final = bracket.nodes[key].side is Side.FINAL
    if is_final and (bracket.if_needed in (key, None) or not any(each.losses for each in left.values())):
        progress.both_withdrew.add(key)
        progress.desk_chooses.add(key)
        return given
    if given is not None:
        return given
    progress.both_withdrew.add(key)
    if is_final:
        return teams[0]  # The unbeaten team.
    return max(teams, key=lambda team: (left[team].event, -left[team].losses, left[team].order))


def _final_levelled(progress: Progress, final: int) -> bool:
    """The unbeaten team lost the final, so each finalist has one loss."""
    was_won = final in progress.losers and final not in progress.both_withdrew
    return was_won and progress.losers[final] == progress.lineups[final][0]
