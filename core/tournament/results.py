"""Results, corrections and withdrawals."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from core.tournament import errors
from core.tournament.checks import check_result
from core.tournament.events import ClearResult, Outcome, SetResult, Teams, Withdraw
from core.tournament.facts import Facts, Result, without
from core.tournament.state import Tournament
from core.tournament.views import Fixture


def step(state: Tournament, event: Outcome) -> Facts:
    match event:
        case SetResult():
            return set_result(state, event)
        case ClearResult():
            return _clear(state, event.match)
        case Withdraw():
            return _withdraw(state, event.teams)
        case _:
            assert_never(event)


def both_teams(match: Fixture) -> Teams:
    one, other = match.teams
    if one is None or other is None:
        raise errors.MatchNotReady(number=match.number)
    return one, other


def set_result(state: Tournament, event: SetResult) -> Facts:
    match = state.match(event.match)
    teams = both_teams(match)
    check_result(teams, event.winner, event.score, event.forfeit)
    # A correction doesn't move the end of the match, from which the forecast learns.
    ended = event.at if match.finished_at is None else match.finished_at
    result = Result(teams, event.winner, event.score, event.forfeit, ended, match.rules)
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


def _withdraw(state: Tournament, teams: tuple[str, ...]) -> Facts:
    if not teams:
        raise errors.NoTeams
    for team in map(state.team, teams):
        if team.seed is None:
            raise errors.TeamNotInDraw(team=team.name)
        if team.withdrawn:
            raise errors.AlreadyWithdrawn(team=team.name)
        if team.place is not None:
            raise errors.AlreadyOut(team=team.name)
    leaving = {team: (len(state.log), order) for order, team in enumerate(teams)}
    return replace(state.facts, withdrawn={**state.facts.withdrawn, **leaving})
