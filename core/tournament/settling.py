"""What follows from any change: match numbers, results that no longer stand, and calls to tables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from core.tournament.bracket import Bracket, Side
from core.tournament.facts import Facts, Label, without
from core.tournament.progress import Progress, bracket_of, follow
from core.tournament.reports import is_answered
from core.tournament.state import Tournament
from core.tournament.tables import call_matches

_LETTERS = {Side.WINNERS: "W", Side.LOSERS: "L", Side.FINAL: "F"}


def settle(before: Tournament, facts: Facts, at: float) -> tuple[Facts, Progress]:
    if 1 not in facts.seeds:
        undrawn = replace(facts, seeds={}, withdrawn={}, labels={}, calls={}, results={}, holds={})
        return undrawn, Progress()
    bracket, progress = bracket_of(facts), follow(facts)
    lineups = progress.lineups
    facts = replace(
        facts,
        labels=_labelled(bracket, facts.labels),
        calls=without(facts.calls, *(k for k, call in facts.calls.items() if call.teams != lineups.get(k))),
        results=without(facts.results, *(k for k, it in facts.results.items() if it.teams != lineups.get(k))),
        holds=without(facts.holds, *facts.holds.keys() - bracket.nodes.keys()),
        withdrawn=without(facts.withdrawn, *facts.withdrawn.keys() - facts.seeds.values()),
    )
    if facts.pending:
        results = {facts.labels[key].id: result for key, result in facts.results.items()}
        waiting = [before.reports[report].report for report in facts.pending if report in before.reports]
        answered = [report.id for report in waiting if is_answered(report, results.get(report.match))]
        facts = replace(facts, pending=without(facts.pending, *answered))
    return call_matches(facts, progress, before.playing, at), progress


def _labelled(bracket: Bracket, labels: Mapping[int, Label]) -> Mapping[int, Label]:
    """Numbers are on paper by now, so a late team's matches take new ones and shift no other."""
    if labels.keys() == bracket.nodes.keys():
        return labels
    kept = {key: label for key, label in labels.items() if key in bracket.nodes}
    number = max((label.number for label in kept.values()), default=0)
    last = {
        letter: max((int(label.id[1:]) for label in kept.values() if label.id[0] == letter), default=0)
        for letter in _LETTERS.values()
    }
    for key, node in bracket.nodes.items():
        if key not in kept:
            letter = _LETTERS[node.side]
            number += 1
            last[letter] += 1
            kept[key] = Label(f"{letter}{last[letter]}", number)
    return kept
