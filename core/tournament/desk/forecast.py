"""When the evening will end: the rest of the schedule, played out a few times on the tables there are."""

from __future__ import annotations

import heapq
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from core.errors import Refusal
from core.match.rules import CountedPips, Rules
from core.tournament.desk.rounds import without_outdated
from core.tournament.desk.signup import with_seeds
from core.tournament.events import Changes
from core.tournament.formats.format import Progress
from core.tournament.limits import MAX_TEAMS
from core.tournament.schedule import Schedule, Side, Source, Takes
from core.tournament.state import Tournament

GAME = 285.0
"""Seconds for one game, with its shuffle and count, until the evening shows its own pace."""
SITTING_DOWN = 120.0
SPREAD = 0.25
"""Of a match's length, as a share of its mean."""
_PRIOR_MATCHES = 3
_SIMULATED_MATCHES = 750


@dataclass(frozen=True, slots=True)
class _Plan:
    """The matches still to be played, and what each waits for."""

    schedule: Schedule
    lengths: dict[int, tuple[float, float]]
    """Mean seconds, and the most that the cap allows. Nothing, for a forfeit to come."""
    elapsed: dict[int, float]
    waits_for: dict[int, int]
    feeds: dict[int, list[int]]
    tables: int
    closing: set[int]
    """Running matches whose table takes no other."""


def match_seconds(rules: Rules) -> float:
    """A match to 150 has about seven games."""
    points_a_game = 30.0 if rules.counted_pips is CountedPips.EVERY_HAND else 23.5
    return SITTING_DOWN + GAME * (rules.target / points_a_game + 0.6)


def expected_finish(state: Tournament, now: float) -> float | None:
    """Unix time, or None with no open table or a field that the format doesn't allow.

    Before the draw it is as if the draw were now, with each team on the list, checked in or not.
    """
    if state.champion or state.level_leaders:
        ends = (result.at + state.clock_shift for result in state.facts.results.values())
        return max(ends, default=state.log[-1].event.at)
    if len(state.facts.pairs) < 2:
        return None
    try:
        plan = _plan(state if state.drawn else _as_if_drawn(state), now)
    except Refusal:
        return None
    if plan.tables == 0:
        return None
    random = Random(0)
    # An even number, since every other run has a second final.
    runs = 2 * max(1, min(16, _SIMULATED_MATCHES // (2 * len(plan.lengths) or 1)))
    return now + sum(_play_out(plan, random, run % 2 == 0) for run in range(runs)) / runs


def preview(state: Tournament, changes: Changes, now: float) -> float | None:
    """The expected finish if the settings were changed now."""
    facts = without_outdated(state.facts, replace(state.facts, settings=replace(state.settings, **changes)))
    progress = state.format.follow(facts, state.progress, {})
    return expected_finish(replace(state, facts=facts, progress=progress), now)


def pace(state: Tournament) -> float:
    """How long this evening's matches take, as a multiple of the usual."""
    ratios = [1.0] * _PRIOR_MATCHES
    for key, result in state.facts.results.items():
        if (call := state.facts.calls.get(key)) is not None and not result.forfeit:
            usual = min(match_seconds(call.rules), _longest(call.time_cap))
            # A result typed in straight after the call says nothing about play.
            if (ratio := (result.at - call.at) / usual) > 0.15:
                ratios.append(min(ratio, 3.0))
    return sum(ratios) / len(ratios)


def _longest(time_cap: int | None) -> float:
    """The game in hand is finished after the cap."""
    return float("inf") if time_cap is None else 60 * time_cap + GAME / 2


def _as_if_drawn(state: Tournament) -> Tournament:
    facts = with_seeds(state.facts, list(state.facts.pairs))
    return replace(state, facts=facts, progress=state.format.follow(facts, Progress(), {}))


def _plan(state: Tournament, now: float) -> _Plan:
    facts, settings, done = state.facts, state.settings, state.progress.winners
    schedule = state.format.plan(facts, state.progress)
    speed, forfeits = pace(state), _forfeits_to_come(state, schedule)
    usual = {s: (speed * match_seconds(settings.rules_for(s)), _longest(settings.time_cap)) for s in Side}
    lengths = {key: usual[node.side] for key, node in schedule.nodes.items() if key not in done}
    lengths |= dict.fromkeys(forfeits, (0.0, 0.0))
    elapsed = {}
    for key in state.playing.values():
        call = facts.calls[key]
        lengths[key] = (speed * match_seconds(call.rules), _longest(call.time_cap))
        elapsed[key] = max(0.0, now - state.clock_shift - call.at)
    waiting = lengths.keys() - elapsed.keys()
    feeds = {key: list(filter(waiting.__contains__, schedule.onward.get(key, ()))) for key in lengths}
    waits_for = dict.fromkeys(lengths, 0) | Counter(chain.from_iterable(feeds.values()))
    count = settings.tables or MAX_TEAMS
    tables = count - sum(table <= count for table in facts.closed)
    closing = {key for table, key in state.playing.items() if not facts.is_open(table)}
    return _Plan(schedule, lengths, elapsed, waits_for, feeds, tables, closing)


def _forfeits_to_come(state: Tournament, schedule: Schedule) -> list[int]:
    gone = state.facts.withdrawn
    if not gone:
        return []
    absent: set[Source] = set()
    keys = []
    for key, lineup in state.progress.lineups.items():
        sources = schedule.nodes[key].sources
        missing = sum(team in gone or source in absent for team, source in zip(lineup, sources, strict=True))
        if missing and key not in state.progress.winners:
            keys.append(key)
            absent.update(Source(takes, key) for takes in (Takes.LOSER, Takes.WINNER)[:missing])
    return keys


def _play_out(plan: _Plan, random: Random, second_final: bool) -> float:
    schedule, waits_for = plan.schedule, dict(plan.waits_for)

    def length(key: int) -> float:
        mean, longest = plan.lengths[key]
        return min(longest, mean * max(0.3, random.gauss(1, SPREAD)))

    running = sorted((max(GAME / 2, length(key) - spent), key) for key, spent in plan.elapsed.items())
    ready = sorted(
        (-schedule.chain[key], key)
        for key, count in waits_for.items()
        if not count and key not in plan.elapsed
    )
    free, clock = plan.tables - len(running) + len(plan.closing), 0.0
    while ready or running:
        while ready and free > 0:
            key = heapq.heappop(ready)[1]
            heapq.heappush(running, (clock + length(key), key))
            free -= 1
        clock, key = heapq.heappop(running)
        if not second_final and schedule.if_needed in plan.feeds[key]:
            break
        free += key not in plan.closing
        for later in plan.feeds[key]:
            waits_for[later] -= 1
            if not waits_for[later]:
                heapq.heappush(ready, (-schedule.chain[later], later))
    return clock
