"""The organiser's say over tables, and the calling of matches to the free ones."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from core import codec
from core.tournament import errors
from core.tournament.desk.results import free_seating
from core.tournament.events import (
    AddTable,
    CloseTable,
    Hold,
    Move,
    Placing,
    Release,
    ReopenTable,
    TableNumber,
)
from core.tournament.facts import Call, Facts, without
from core.tournament.formats.format import Progress
from core.tournament.limits import TABLES
from core.tournament.schedule import Schedule, Seating
from core.tournament.state import Tournament
from core.tournament.views import Fixture, Stage


def step(state: Tournament, event: Placing) -> Facts:
    facts = state.facts
    match event:
        case Move():
            return _move(state, event)
        case Hold():
            return _hold(state, event)
        case Release():
            return _release(state, event)
        case AddTable():
            if facts.settings.tables is None:
                raise errors.TablesUnlimited
            added = codec.read(TableNumber, facts.settings.tables + 1, "tables")
            settings = replace(facts.settings, tables=added)
            return replace(facts, settings=settings, closed=without(facts.closed, added))
        case CloseTable():
            return replace(facts, closed={**facts.closed, _known(state, event.table): True})
        case ReopenTable():
            return replace(facts, closed=without(facts.closed, _known(state, event.table)))
        case _:
            assert_never(event)


def call_matches(
    facts: Facts, progress: Progress, schedule: Schedule, playing: Mapping[int, int], at: float
) -> Facts:
    """Each free table gets the ready match with the longest chain still after it.

    `playing` is who had each table before this change: a match that is reopened doesn't unseat them.
    """
    running = sorted(progress.playable.keys() & facts.calls.keys())
    busy: dict[int, int] = {}
    for key in running:
        table = facts.calls[key].table
        if key not in facts.holds and (table not in busy or playing.get(table) == key):
            busy[table] = key
    calls = without(facts.calls, *set(running).difference(busy.values()))
    ready = set(progress.playable).difference(busy.values(), facts.holds)
    if ready and (free := sorted(set(TABLES[: facts.settings.tables]).difference(busy, facts.closed))):
        queue = sorted(ready, key=lambda key: (-schedule.chain[key], facts.labels[key].number))
        calls = dict(calls)
        for key, table in zip(queue, free, strict=False):
            seating = Seating(progress.playable[key], progress.partners.get(key))
            calls[key] = _call(facts, schedule, key, seating, table, at)
    return facts if calls is facts.calls else replace(facts, calls=calls)


def _call(facts: Facts, schedule: Schedule, key: int, seating: Seating, table: int, at: float) -> Call:
    if earlier := facts.calls.get(key) or facts.interrupted.get(key):
        return replace(earlier, table=table)
    rules = facts.settings.rules_for(schedule.nodes[key].side)
    return Call(seating, table, at, rules, facts.settings.time_cap)


def _known(state: Tournament, table: int) -> int:
    if table not in state.table_numbers:
        raise errors.UnknownTable(table=table)
    return table


def _undecided(state: Tournament, match_id: str) -> Fixture:
    if (match := state.match(match_id)).state is Stage.DONE or match.desk_chooses:
        raise errors.MatchDone(number=match.number)
    return match


def _hold(state: Tournament, event: Hold) -> Facts:
    facts, key = state.facts, state.key_of(_undecided(state, event.match).id)
    if event.keeps_cap and key in facts.calls:
        facts = replace(facts, interrupted={**facts.interrupted, key: facts.calls[key]})
    return replace(facts, holds={**facts.holds, key: True})


def _release(state: Tournament, event: Release) -> Facts:
    facts, key = state.facts, state.key_of(event.match)
    if not (match := state.match(event.match)).held:
        raise errors.MatchNotHeld(number=match.number)
    if event.restart:
        facts = replace(facts, interrupted=without(facts.interrupted, key))
    return replace(facts, holds=without(facts.holds, key))


def _move(state: Tournament, event: Move) -> Facts:
    facts, match, key = state.facts, _undecided(state, event.match), state.key_of(event.match)
    seating = free_seating(match)
    if not facts.is_open(_known(state, event.table)):
        raise errors.TableClosed(table=event.table)
    calls = dict(facts.calls)
    if (other := state.playing.get(event.table)) is not None:
        if match.table is None:
            del calls[other]
        else:
            calls[other] = replace(calls[other], table=match.table)
    calls[key] = _call(facts, state.schedule, key, seating, event.table, event.at - state.clock_shift)
    return replace(facts, calls=calls, holds=without(facts.holds, key))
