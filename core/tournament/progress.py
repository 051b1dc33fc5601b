"""Who stands where in the bracket, given the draw, the results and the withdrawals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from typing import TypeAlias

from core.tournament.bracket import Bracket, Takes, bracket_for
from core.tournament.events import Teams
from core.tournament.facts import Facts, Result, changed_keys

Lineup: TypeAlias = tuple[str | None, str | None]
_STAYING = (1 << 30, 0)


@dataclass(frozen=True, slots=True)
class Progress:
    lineups: dict[int, Lineup] = field(default_factory=dict)
    """Each real match; the second final only once it is needed."""
    winners: dict[int, str] = field(default_factory=dict)
    losers: dict[int, str] = field(default_factory=dict)
    playable: dict[int, Teams] = field(default_factory=dict)
    """The matches that have both their teams, and are still to be decided."""
    bracket: Bracket | None = field(default=None, compare=False)
    source: Facts = field(default_factory=Facts, compare=False)
    """What it was worked out from."""
    revisited: set[int] = field(default_factory=set, compare=False)
    """Each node whose teams, result or winner may differ from those of the progress before."""

    def is_playable(self, key: int) -> bool:
        return key in self.playable


def follow(facts: Facts, before: Progress, spare: Mapping[int, Result] | None = None) -> Progress:
    """Decides again only the matches that the changes since `before` reach. `spare` results come second."""
    if 1 not in facts.seeds:
        return Progress(revisited=set(before.lineups))
    stale = {*changed_keys(before.source.results, facts.results), *(spare or ())}
    if before.bracket is None or changed_keys(before.source.seeds, facts.seeds):
        bracket = bracket_for(frozenset(facts.seeds))
        stale.update(bracket.nodes, before.lineups)
        before = Progress()
    else:
        bracket = before.bracket
        if teams := set(changed_keys(before.source.withdrawn, facts.withdrawn)):
            stale.update(key for key, lineup in before.lineups.items() if not teams.isdisjoint(lineup))
    if not stale:
        return replace(before, source=facts, revisited=stale)
    progress = Progress(
        lineups=dict(before.lineups),
        winners=dict(before.winners),
        losers=dict(before.losers),
        playable=dict(before.playable),
        bracket=bracket,
        source=facts,
        revisited=stale,
    )
    # A node's key is above those of the nodes that feed it.
    queue = sorted(key for key in stale if key in bracket.nodes)
    while queue:
        key = heappop(queue)
        _decide(facts, progress, bracket, key, spare or {})
        if _standing(progress, key) != _standing(before, key):
            for later in bracket.onward[key]:
                if later not in stale:
                    stale.add(later)
                    heappush(queue, later)
    return progress


def _standing(progress: Progress, key: int) -> tuple[object, ...]:
    return progress.lineups.get(key), progress.winners.get(key), progress.losers.get(key)


def _decide(
    facts: Facts, progress: Progress, bracket: Bracket, key: int, spare: Mapping[int, Result]
) -> None:
    """A result counts only for the two teams that played it."""
    for earlier in (progress.winners, progress.losers, progress.playable):
        earlier.pop(key, None)
    if key == bracket.second_final and not _final_levelled(progress, bracket.final):
        progress.lineups.pop(key, None)
        return
    known = {Takes.SEED: facts.seeds, Takes.WINNER: progress.winners, Takes.LOSER: progress.losers}
    (takes, of), (other_takes, other_of) = bracket.nodes[key].sources
    one, other = progress.lineups[key] = known[takes].get(of), known[other_takes].get(other_of)
    if one is None or other is None:
        return
    result = facts.results.get(key)
    if result is None or result.teams != (one, other):
        result = spare.get(key)
    if result is not None and result.teams == (one, other):
        winner = result.winner
    elif one in facts.withdrawn or other in facts.withdrawn:
        # Of two withdrawn teams one still goes on, to forfeit again, so no slot is left empty.
        winner = max(one, other, key=lambda team: facts.withdrawn.get(team, _STAYING))
    else:
        progress.playable[key] = one, other
        return
    progress.winners[key] = winner
    progress.losers[key] = other if winner == one else one


def _final_levelled(progress: Progress, final: int) -> bool:
    """The unbeaten team lost the final, so each finalist has one loss."""
    return final in progress.losers and progress.losers[final] == progress.lineups[final][0]
