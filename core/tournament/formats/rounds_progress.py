"""Who has won and who can play, given the stored rounds, the results and the withdrawals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, filterfalse

from core.tournament.events import Teams
from core.tournament.facts import Facts, Result, changed_keys
from core.tournament.formats import bracket_progress
from core.tournament.formats.bracket import knockout_for
from core.tournament.formats.format import Progress
from core.tournament.limits import MAX_TEAMS
from core.tournament.schedule import Node, Schedule, Side, Source, Takes

# A cut's keys are a bracket's, from 0. The rounds' come before them.
_FIRST_KEY = -MAX_TEAMS * 100_000
_PAIRED = (Source(Takes.SEED, 0),) * 2


def node_at(number: int, position: int) -> Node:
    return Node(_FIRST_KEY + number * MAX_TEAMS + position, Side.ROUNDS, number, position, _PAIRED)


def round_of(key: int) -> int:
    return (key - _FIRST_KEY) // MAX_TEAMS


def cut_facts(facts: Facts) -> Facts | None:
    """With the seeds of the cut in place of the draw's, once it is called."""
    last = facts.rounds.get(len(facts.rounds))
    return (
        replace(facts, seeds=dict(enumerate(last.cut, start=1)))
        if last and last.cut and last.called
        else None
    )


def follow(facts: Facts, before: Progress, restorable: Mapping[int, Result]) -> Progress:
    """Decides again only the matches that the changes since `before` reach."""
    if 1 not in facts.seeds:
        return Progress(revisited=set(before.lineups))
    cut = None
    if (in_cut := cut_facts(facts)) is not None:
        bracket = knockout_for(frozenset(in_cut.seeds), len(facts.rounds) - 1)
        cut = bracket_progress.follow(in_cut, Progress(), restorable, lambda _seeds: bracket)
    if before.schedule is None or changed_keys(before.source.rounds, facts.rounds):
        progress = _scheduled(facts, cut)
        stale = {*progress.lineups, *before.lineups}
    else:
        progress = before.copy()
        stale = {*changed_keys(before.source.results, facts.results), *restorable}
        if teams := set(changed_keys(before.source.withdrawn, facts.withdrawn)):
            stale.update(key for key in before.lineups if not teams.isdisjoint(before.seated(key)))
    for key in stale:
        if key < 0 and key in progress.lineups:
            _decide(facts, progress, key, restorable)
    if cut is not None:
        for key in cut.lineups:
            progress.forget(key)
        for name in ("lineups", "winners", "losers", "both_withdrew", "desk_chooses"):
            getattr(progress, name).update(getattr(cut, name))
        stale.update(cut.lineups)
    playable = _playable(facts, progress)
    stale.update(playable.keys() ^ before.playable.keys())
    return replace(progress, playable=playable, cut=cut, source=facts, revisited=stale)


def _scheduled(facts: Facts, cut: Progress | None) -> Progress:
    schedule = Schedule({}, {}, {}, {}, None)
    progress = Progress(schedule=schedule)
    for number, paired in sorted(facts.rounds.items()):
        for position, (one, other, *partners) in enumerate(paired.tables if paired.called else ()):
            key = (node := node_at(number, position)).key
            schedule.nodes[key], schedule.chain[key], schedule.rounds[key] = node, -number, number
            progress.lineups[key] = one, other
            if partners:
                progress.partners[key] = partners[0], partners[1]
    if cut is not None and cut.schedule is not None:
        schedule.extend(cut.schedule)
    return progress


def _decide(facts: Facts, progress: Progress, key: int, restorable: Mapping[int, Result]) -> None:
    progress.forget(key)
    seated = progress.seated(key)
    teams = seated[:2]
    if (winner := progress.winner_by(key, facts.results.get(key), restorable.get(key))) is None:
        left = [
            (seat % 2, facts.withdrawn[team]) for seat, team in enumerate(seated) if team in facts.withdrawn
        ]
        # A side keeps a forfeit that it had won before it left too.
        forfeiting = {slot for slot, withdrawal in left if key not in withdrawal.won}
        if not left:
            return
        if len(forfeiting) != 1 or len({slot for slot, _ in left}) == 1:
            forfeiting = {slot for slot, _ in left}
        if len(forfeiting) == 2:
            progress.both_withdrew.add(key)
        winner = teams[0 in forfeiting]
    progress.winners[key], progress.losers[key] = winner, teams[winner == teams[0]]


def _playable(facts: Facts, progress: Progress) -> dict[int, Teams]:
    """A team plays its matches in order, but a match that is reopened takes nobody off a table."""
    lineups, calls, staying = progress.lineups, facts.calls, len(facts.seeds) - len(facts.withdrawn)
    undecided = filterfalse(progress.winners.__contains__, calls)
    called = [it for it in undecided if calls[it].seating == progress.seating(it) and it not in facts.holds]
    playable: dict[int, Teams] = {}
    busy: set[str] = set()
    for key in chain(sorted(called, reverse=True), filterfalse(progress.winners.__contains__, lineups)):
        one, other = lineups[key]
        if one and other and key not in progress.desk_chooses:
            if busy.isdisjoint(seated := progress.seated(key)):
                playable[key] = one, other
            busy.update(seated)
            if len(busy) >= staying:
                break
    return playable
