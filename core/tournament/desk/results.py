"""Results, corrections and withdrawals."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import assert_never

from core.tournament import errors
from core.tournament.desk.checks import check_result
from core.tournament.events import ClearResult, Outcome, SetResult, Withdraw
from core.tournament.facts import Facts, Result, Withdrawal, without
from core.tournament.schedule import Seating
from core.tournament.state import Tournament
from core.tournament.views import Fixture, Stage


def step(state: Tournament, event: Outcome) -> Facts:
    match event:
        case SetResult():
            return set_result(state, event)
        case ClearResult():
            return _clear(state, event.match)
        case Withdraw():
            return _withdraw(state, event)
        case _:
            assert_never(event)


def seating_of(match: Fixture) -> Seating:
    one, other = match.teams
    if one is None or other is None:
        raise errors.MatchNotReady(number=match.number)
    return Seating((one, other), match.partners)


def free_seating(match: Fixture) -> Seating:
    """A round robin's match has its teams long before they are free to play it."""
    if match.state is Stage.WAITING:
        raise errors.MatchNotReady(number=match.number)
    return seating_of(match)


def set_result(state: Tournament, event: SetResult) -> Facts:
    match = state.match(event.match)
    seating = seating_of(match)
    check_result(seating.teams, event.winner, event.score, event.forfeit)
    # A correction doesn't move the end of the match, from which the forecast learns.
    ended = (event.at if match.finished_at is None else match.finished_at) - state.clock_shift
    forfeit = event.forfeit or match.desk_chooses
    result = Result(seating, event.winner, event.score, forfeit, ended, match.rules)
    return replace(state.facts, results={**state.facts.results, state.key_of(match.id): result})


def _clear(state: Tournament, match_id: str) -> Facts:
    facts, match, key = state.facts, state.match(match_id), state.key_of(match_id)
    if match.walkover:
        raise errors.WonByWithdrawal(number=match.number)
    if match.winner is None:
        raise errors.NoResult(number=match.number)
    table_gone = match.table is not None and not facts.is_open(match.table)
    calls = without(facts.calls, key) if table_gone else facts.calls
    return replace(facts, results=without(facts.results, key), calls=calls)


def _withdraw(state: Tournament, event: Withdraw) -> Facts:
    if not event.teams:
        raise errors.NoTeams
    leaving, target = {}, state.settings.rules.target
    for order, team in enumerate(map(state.team, event.teams)):
        if team.seed is None:
            raise errors.TeamNotInDraw(team=team.name)
        if team.withdrawn:
            raise errors.AlreadyWithdrawn(team=team.name)
        if team.finished:
            raise errors.AlreadyOut(team=team.name)
        won = _won_so_far(state, team.id)
        leaving[team.id] = Withdrawal(len(state.log), order, event.no_wins, team.losses, won, target)
    return replace(state.facts, withdrawn={**state.facts.withdrawn, **leaving})


def _won_so_far(state: Tournament, team: str) -> frozenset[int]:
    """None, if it never played. A round robin's forfeits in rounds still to come aren't won yet."""
    progress, results = state.progress, state.facts.results
    keys = [key for key in progress.lineups if team in progress.lineups[key] + progress.partners.get(key, ())]
    if not any(results[key].score or not results[key].forfeit for key in keys if key in results):
        return frozenset()
    reached = takewhile(progress.winners.__contains__, keys)
    return frozenset(
        k for k in reached if progress.winners[k] == progress.lineups[k][progress.seated(k).index(team) % 2]
    )
