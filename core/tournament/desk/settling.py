"""What follows from any change: match numbers, results that no longer stand, and calls to tables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from core.tournament.desk.reports import is_answered
from core.tournament.desk.rounds import without_outdated
from core.tournament.desk.tables import call_matches
from core.tournament.facts import Call, Facts, Label, Result, changed_keys, without
from core.tournament.formats.format import Progress
from core.tournament.formats.kinds import format_of
from core.tournament.schedule import Schedule, Side
from core.tournament.state import Tournament

_LETTERS = {Side.WINNERS: "W", Side.LOSERS: "L", Side.FINAL: "F", Side.ROUNDS: "R", Side.KNOCKOUT: "K"}


def settle(before: Tournament, facts: Facts, at: float) -> tuple[Facts, Progress]:
    facts = without_outdated(before.facts, facts)
    progress = format_of(facts.settings).follow(facts, before.progress, {})
    if (schedule := progress.schedule) is None:
        facts = replace(facts, seeds={}, withdrawn={}, rounds={}, labels={}, calls={}, results={})
        return replace(facts, holds={}, interrupted={}), progress
    same_labels = schedule is before.progress.schedule and facts.labels is before.facts.labels
    keys = {*progress.revisited, *changed_keys(before.facts.calls, facts.calls)}
    facts = replace(
        facts,
        labels=facts.labels if same_labels else _labelled(schedule, facts.labels),
        calls=without(facts.calls, *_of_other_teams(facts.calls, keys, progress)),
        results=without(facts.results, *_of_other_teams(facts.results, keys, progress)),
        interrupted=without(facts.interrupted, *_of_other_teams(facts.interrupted, keys, progress)),
        holds=without(facts.holds, *(key for key in facts.holds if key not in schedule.nodes)),
        withdrawn=without(facts.withdrawn, *set(facts.withdrawn).difference(facts.seeds.values())),
    )
    if facts.pending:
        nodes = before.nodes if same_labels else nodes_by_id(facts.labels)
        answered = [
            received.report.id
            for received in before.reports.values_of(facts.pending)
            if is_answered(received.report, facts.results.get(nodes.get(received.report.match, -1)))
        ]
        facts = replace(facts, pending=without(facts.pending, *answered))
    return call_matches(facts, progress, schedule, before.playing, at), progress


def nodes_by_id(labels: Mapping[int, Label]) -> dict[str, int]:
    return {label.id: key for key, label in labels.items()}


def _of_other_teams(played: Mapping[int, Call | Result], keys: set[int], progress: Progress) -> list[int]:
    return [key for key in keys if key in played and played[key].seating != progress.seating(key)]


def _labelled(schedule: Schedule, labels: Mapping[int, Label]) -> Mapping[int, Label]:
    """Numbers are on paper by now, so a late team's matches take new ones and shift no other."""
    if labels.keys() == schedule.nodes.keys():
        return labels
    letters = {key: _LETTERS[node.side] for key, node in schedule.nodes.items()}
    kept = {key: label for key, label in labels.items() if label.id[0] == letters.get(key)}
    number = max((label.number for label in kept.values()), default=0)
    last = {
        letter: max((int(label.id[1:]) for label in kept.values() if label.id[0] == letter), default=0)
        for letter in _LETTERS.values()
    }
    for key, letter in letters.items():
        if key not in kept:
            number += 1
            last[letter] += 1
            kept[key] = Label(f"{letter}{last[letter]}", number)
    return kept
