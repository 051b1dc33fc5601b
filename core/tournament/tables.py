"""The organiser's say over tables, and the calling of matches to the free ones."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from core.tournament import errors
from core.tournament.checks import check_settings
from core.tournament.events import AddTable, CloseTable, Hold, Move, Placing, Release, ReopenTable, Teams
from core.tournament.facts import TABLES, Call, Facts, without
from core.tournament.progress import Progress, bracket_of
from core.tournament.results import both_teams
from core.tournament.state import Tournament
from core.tournament.views import Fixture


def step(state: Tournament, event: Placing) -> Facts:
    facts = state.facts
    match event:
        case Move():
            return _move(state, event)
        case Hold():
            return replace(
                facts, holds={**facts.holds, state.key_of(_undecided(state, event.match).id): True}
            )
        case Release():
            if not (match := state.match(event.match)).held:
                raise errors.MatchNotHeld(number=match.number)
            return replace(facts, holds=without(facts.holds, state.key_of(match.id)))
        case AddTable():
            if facts.settings.tables is None:
                raise errors.TablesUnlimited
            settings = replace(facts.settings, tables=facts.settings.tables + 1)
            check_settings(settings)
            return replace(facts, settings=settings, closed=without(facts.closed, facts.settings.tables + 1))
        case CloseTable():
            return replace(facts, closed={**facts.closed, _known(state, event.table): True})
        case ReopenTable():
            return replace(facts, closed=without(facts.closed, _known(state, event.table)))
        case _:
            assert_never(event)


def call_matches(facts: Facts, progress: Progress, playing: Mapping[int, int], at: float) -> Facts:
    """Each free table gets the ready match with the longest chain still after it.

    `playing` is who had each table before this change: a match that is reopened doesn't unseat them.
    """
    running = [key for key in facts.calls if key not in progress.winners]
    busy: dict[int, int] = {}
    for key in sorted(running, key=lambda key: (playing.get(facts.calls[key].table) != key, key)):
        if key not in facts.holds:
            busy.setdefault(facts.calls[key].table, key)
    calls = without(facts.calls, *set(running).difference(busy.values()))
    ready = {
        key: (one, other)
        for key, (one, other) in progress.lineups.items()
        if key not in progress.winners and one and other and key not in calls and key not in facts.holds
    }
    chain = bracket_of(facts).chain
    queue = sorted(ready, key=lambda key: (-chain[key], facts.labels[key].number))
    free = (table for table in TABLES if table not in busy and facts.is_open(table))
    fresh = {key: _call(facts, key, ready[key], table, at) for key, table in zip(queue, free, strict=False)}
    return replace(facts, calls={**calls, **fresh} if fresh else calls)


def _call(facts: Facts, key: int, teams: Teams, table: int, at: float) -> Call:
    if key in facts.calls:
        return replace(facts.calls[key], table=table)
    rules = facts.settings.rules_for(bracket_of(facts).nodes[key].side)
    return Call(teams, table, at, rules, facts.settings.time_cap)


def _known(state: Tournament, table: int) -> int:
    if all(each.number != table for each in state.tables):
        raise errors.UnknownTable(table=table)
    return table


def _undecided(state: Tournament, match_id: str) -> Fixture:
    if (match := state.match(match_id)).winner is not None:
        raise errors.MatchDone(number=match.number)
    return match


def _move(state: Tournament, event: Move) -> Facts:
    facts, match, key = state.facts, _undecided(state, event.match), state.key_of(event.match)
    teams = both_teams(match)
    if not facts.is_open(_known(state, event.table)):
        raise errors.TableClosed(table=event.table)
    calls = dict(facts.calls)
    if (other := state.playing.get(event.table)) is not None:
        if match.table is None:
            del calls[other]
        else:
            calls[other] = replace(calls[other], table=match.table)
    calls[key] = _call(facts, key, teams, event.table, event.at)
    return replace(facts, calls=calls, holds=without(facts.holds, key))
