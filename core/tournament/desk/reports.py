"""Results that come from the tables, and the desk's answer to those that can't simply stand."""

from __future__ import annotations

from dataclasses import replace

from core.tournament import errors
from core.tournament.desk.checks import check_result
from core.tournament.desk.results import seating_of, set_result
from core.tournament.events import Dismiss, Points, Report, Reporting, SetResult, Teams
from core.tournament.facts import Facts, Result, without
from core.tournament.state import Tournament
from core.tournament.views import HeldFor, Stage


def step(state: Tournament, event: Reporting) -> Facts:
    facts = state.facts
    if isinstance(event, Report):
        _check(state, event)
        if held_for(state, event) is not None:
            return replace(facts, pending={**facts.pending, event.id: True})
        match = state.match(event.match)
        adds_nothing = match.state is Stage.DONE and (event.score is None or match.forfeit)
        return facts if adds_nothing else _accept(state, event)
    if event.report not in facts.pending:
        raise errors.UnknownReport
    if not isinstance(event, Dismiss):
        report = state.reports[event.report].report
        if not state.is_seated(report.match, report.seating):
            raise errors.TeamsChanged
        facts = _accept(state, report)
    return replace(facts, pending=without(facts.pending, event.report))


def held_for(state: Tournament, report: Report) -> HeldFor | None:
    if not state.is_seated(report.match, report.seating):
        return HeldFor.TEAMS_CHANGED
    match = state.match(report.match)
    teams = seating_of(match).teams
    if match.state is Stage.DONE:
        if match.winner is None or not _agrees(report, teams, match.winner, match.score):
            return HeldFor.CONFLICT
        if report.questioned:
            return HeldFor.SCORE
        brings_score = match.score is None and report.score is not None
        return HeldFor.APPROVAL if brings_score and state.settings.approval else None
    if report.questioned:
        return HeldFor.SCORE
    for rival in (received.report for received in state.held_reports):
        differs = rival.match == report.match and not _agrees(report, rival.teams, rival.winner, rival.score)
        if differs and rival.seating.is_same(report.seating):
            return HeldFor.CONFLICT
    if report.table is not None and report.table != match.table:
        return HeldFor.MOVED
    return HeldFor.APPROVAL if state.settings.approval else None


def is_questionable(state: Tournament, report: Report) -> bool:
    """Asked as a card's report arrives, and stored with it. A forfeit can come at any score."""
    if report.score is None or report.forfeit or not state.is_seated(report.match, report.seating):
        return False
    match = state.match(report.match)
    adds_nothing = match.forfeit or match.score == _score(report, seating_of(match).teams)
    return not adds_nothing and not match.could_end_on(report.score, report.at)


def with_partners(state: Tournament, report: Report) -> Report:
    """One that names none is of those who were called to its table, unless they were ever changed."""
    if report.partners is not None:
        return report
    if report.id in state.reports:
        return replace(report, partners=state.reports[report.id].report.partners)
    called = {
        seating.partners
        for entry in state.log
        for call in entry.called
        for seating in (call.seating, call.seating.turned())
        if (call.match, call.table, seating.teams) == (report.match, report.table, report.teams)
    }
    return replace(report, partners=called.pop()) if len(called) == 1 else report


def corrected_by(state: Tournament, report: Report) -> Report | None:
    """The questioned report that the same table is now sending again, with a score that can stand."""
    if report.id in state.reports or report.questioned:
        return None
    same = report.table, report.match, report.winner
    waiting = (received.report for received in state.held_reports if received.held_for is HeldFor.SCORE)
    alike = (each for each in waiting if (each.table, each.match, each.winner) == same)
    return next((each for each in alike if each.seating.is_same(report.seating)), None)


def is_repeat(state: Tournament, report: Report) -> bool:
    if report.id not in state.reports:
        return False
    first = state.reports[report.id].report
    if replace(report, by=first.by, at=first.at, force=first.force, questioned=first.questioned) != first:
        raise errors.ReportRepeated
    return True


def is_answered(report: Report, result: Result | None) -> bool:
    """The result says all that the report does, so the desk needn't look at it."""
    if result is None or not result.seating.is_same(report.seating):
        return False
    return result.winner == report.winner and _score(report, result.seating.teams) in (None, result.score)


def _check(state: Tournament, report: Report) -> None:
    for team in report.seating.everyone:
        state.pair(team)
    check_result(report.teams, report.winner, report.score, report.forfeit)


def _score(report: Report, teams: Teams) -> Points | None:
    """The report's score, in the order of `teams`."""
    return report.score if report.score is None or report.teams == teams else report.score[::-1]


def _agrees(report: Report, teams: Teams, winner: str, score: Points | None) -> bool:
    return report.winner == winner and (score is None or _score(report, teams) in (None, score))


def _accept(state: Tournament, report: Report) -> Facts:
    score = _score(report, seating_of(state.match(report.match)).teams)
    return set_result(
        state, SetResult(report.match, report.winner, score, report.forfeit, by=report.by, at=report.at)
    )
