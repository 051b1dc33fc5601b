"""Who stands where in the bracket, given the draw, the results and the withdrawals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from core.tournament.bracket import Bracket, Takes, bracket_for
from core.tournament.facts import Facts, Result

Lineup: TypeAlias = tuple[str | None, str | None]
_STAYING = (1 << 30, 0)


@dataclass(frozen=True, slots=True)
class Progress:
    lineups: dict[int, Lineup] = field(default_factory=dict)
    """Each real match; the second final only once it is needed."""
    winners: dict[int, str] = field(default_factory=dict)
    losers: dict[int, str] = field(default_factory=dict)

    def is_playable(self, key: int) -> bool:
        return key in self.lineups and key not in self.winners and None not in self.lineups[key]


def bracket_of(facts: Facts) -> Bracket:
    return bracket_for(frozenset(facts.seeds))


def follow(facts: Facts, spare: Mapping[int, Result] | None = None) -> Progress:
    """A result counts only for the two teams that played it. `spare` ones are tried second."""
    progress = Progress()
    if 1 not in facts.seeds:
        return progress
    bracket = bracket_of(facts)
    known = {Takes.SEED: facts.seeds, Takes.WINNER: progress.winners, Takes.LOSER: progress.losers}
    for key, node in bracket.nodes.items():
        if key == bracket.second_final and not _final_levelled(progress, bracket.final):
            break
        (takes, of), (other_takes, other_of) = node.sources
        one, other = progress.lineups[key] = known[takes].get(of), known[other_takes].get(other_of)
        if one is None or other is None:
            continue
        result = facts.results.get(key)
        if spare and (result is None or result.teams != (one, other)):
            result = spare.get(key)
        if result is not None and result.teams == (one, other):
            winner = result.winner
        elif one in facts.withdrawn or other in facts.withdrawn:
            # Of two withdrawn teams one still goes on, to forfeit again, so no slot is left empty.
            winner = max(one, other, key=lambda team: facts.withdrawn.get(team, _STAYING))
        else:
            continue
        progress.winners[key] = winner
        progress.losers[key] = other if winner == one else one
    return progress


def _final_levelled(progress: Progress, final: int) -> bool:
    """The unbeaten team lost the final, so each finalist has one loss."""
    return final in progress.losers and progress.losers[final] == progress.lineups[final][0]
