"""A tournament in the organiser's words."""

from __future__ import annotations

import time
from dataclasses import replace
from datetime import datetime

from app.texts import _, listed, ngettext
from app.wording.times import time_of_day
from core.match.record import Pair
from core.tournament import events as ev
from core.tournament.desk.rounds import PAIRING
from core.tournament.log import Entry
from core.tournament.schedule import Side, Takes
from core.tournament.state import Tournament
from core.tournament.views import Entrant, Fixture, HeldFor, ReceivedReport, Stage


def clock(at: float) -> str:
    try:
        return time_of_day(datetime.fromtimestamp(at).astimezone())
    except (ValueError, OverflowError, OSError):
        return ""


def finish_time(finish: float | None, now: float) -> str:
    if finish is None:
        return _("No finishing time yet")
    hours, minutes = divmod(max(0, round((finish - now) / 300) * 5), 60)
    return _("Ends about {time}, in {hours} h {minutes} min").format(
        time=clock(finish), hours=hours, minutes=minutes
    )


def author(entry: Entry) -> str:
    by = entry.event.by
    return f"{clock(entry.event.at)} · {'Bones' if by == PAIRING else by}"


def name_labels(*, alone: bool) -> dict[int, str]:
    """By place among a team's name and its two players'."""
    players = {n: _("Player {n}").format(n=n) for n in (1, 2)}
    return {1: _("Name")} if alone else {0: _("Team name (optional)"), **players}


def copy_age(heard_at: float, now: float) -> str:
    hours, minutes = divmod(max(0, int(now - heard_at) // 60), 60)
    words = (
        _("This device’s copy is from {time}, {hours} h {minutes} min ago.")
        if hours
        else _("This device’s copy is from {time}, {minutes} min ago.")
    )
    return words.format(time=clock(heard_at), hours=hours, minutes=minutes)


def side_name(state: Tournament, match: Fixture, side: int) -> str:
    pair, origin = state.sides(match)[side], match.origins[side]
    if pair is not None or origin is None:
        return pair.title if pair else ""
    words = _("Winner of match {n}") if origin.takes is Takes.WINNER else _("Loser of match {n}")
    return words.format(n=origin.number)


def name_in(state: Tournament, match: Fixture, team: str) -> str:
    """With a person's partner in that match."""
    return side_name(state, match, match.slot_of(team) or 0)


def _name(state: Tournament, team: str) -> str:
    """A report may name a team that has gone."""
    return state.team(team).name if team in state.facts.pairs else team


def _with_partners(names: dict[str, str]) -> dict[str, str]:
    """Four are a match's two people and then their partners, who may since have been changed."""
    seated = list(names.values())
    return (
        {team: Pair(tuple(seated[at % 2 :: 2])).title for at, team in enumerate(names)}
        if len(names) == 4
        else names
    )


def versus(state: Tournament, match: Fixture) -> str:
    return _("{one} v {other}").format(one=side_name(state, match, 0), other=side_name(state, match, 1))


def match_title(match: Fixture) -> str:
    return _("Match {n}").format(n=match.number) + f" · {round_name(match)}"


def round_name(match: Fixture) -> str:
    if match.final:
        return _("final") if match.final == 1 else _("second final")
    sides = {Side.WINNERS: _("winners’ round {n}"), Side.LOSERS: _("losers’ round {n}")}
    late = {1: _("semi-final"), 2: _("quarter-final")}
    return late.get(match.rounds_to_final or 0) or sides.get(match.side, _("round {n}")).format(n=match.round)


def match_terms(match: Fixture) -> str:
    if match.time_is_up(time.time()):
        return _("time is up: last game")
    cap = [_("time cap {time}").format(time=clock(match.deadline))] if match.deadline else []
    return " · ".join([_("to {target}").format(target=match.rules.target), *cap])


def match_state(state: Tournament, match: Fixture) -> str:
    if match.both_withdrew:
        return _("both withdrew") if match.state is Stage.DONE else _("both withdrew: choose the champions")
    if match.winner is not None:
        won = _("{team} won").format(team=name_in(state, match, match.winner))
        return won + " · " + _("forfeit") if match.forfeit else won
    if state.is_reported(match):
        return _("reported: it waits for you")
    if match.held:
        return _("on hold")
    if match.state is Stage.PLAYING:
        return _("Table {code}").format(code=match.table) + f" · {match_terms(match)}"
    return _("ready") if match.state is Stage.READY else _("waiting")


def match_line(state: Tournament, match: Fixture) -> str:
    return _("Match {n}").format(n=match.number) + f": {versus(state, match)} ({match_state(state, match)})"


def team_state(state: Tournament, team: Entrant) -> str:
    if team.seed is None:
        return _("not in the draw") if state.drawn else ""
    notes = [_("place {n}").format(n=team.place)] if team.place else []
    notes.append(_("won {won}, lost {lost}").format(won=team.wins, lost=team.losses))
    return " · ".join([*notes, _("withdrawn")] if team.withdrawn else notes)


def describe_report(state: Tournament, received: ReceivedReport) -> str:
    report = received.report
    score = f" ({report.score[0]} – {report.score[1]})" if report.score else ""
    score += " · " + _("forfeit") if report.forfeit else ""
    sides = _with_partners({team: _name(state, team) for team in report.seating.everyone})
    one, other = (sides[team] for team in report.teams)
    won = _("{team} won").format(team=sides[report.winner])
    return _("{one} v {other}").format(one=one, other=other) + f": {won}{score}"


def why_held(state: Tournament, received: ReceivedReport) -> str:
    if not state.is_seated(received.report.match, received.report.seating):
        return _("The match’s teams have changed since.")
    return {
        HeldFor.CONFLICT: _("It conflicts with another result."),
        HeldFor.SCORE: _("No match could end on that score."),
        HeldFor.MOVED: _("The match is no longer at that table."),
    }.get(received.held_for or HeldFor.APPROVAL, _("It waits for your approval."))


def describe_entry(state: Tournament, entry: Entry) -> str:
    event = entry.event
    if isinstance(event, ev.Undo):
        # A chain of undos is told by its first link, so a long one can't run deep.
        return (_("Undid: {what}") if entry.undos % 2 else _("Redid: {what}")).format(
            what=describe_entry(state, state.log[entry.first])
        )
    if isinstance(event, ev.Propose):
        return _("Asked for: {what}").format(what=describe_change(state, event.change))
    # A team that still has that name is told apart as on each other screen.
    pairs = state.facts.pairs
    names = {
        team: state.team(team).name if team in pairs and pairs[team].title == name else name
        for team, name in entry.names.items()
    }
    return _sentence_about(replace(entry, names=_with_partners(names) if entry.match else names))


def describe_change(state: Tournament, change: ev.Event) -> str:
    """One that isn't in the log yet."""
    if isinstance(change, ev.Undo) and change.index < len(state.log):
        return _("Undid: {what}").format(what=_sentence_about(state.log[change.index]))
    about = [*getattr(change, "teams", ()), getattr(change, "team", ""), getattr(change, "winner", "")]
    names = {team: state.team(team).name for team in about if team in state.facts.pairs}
    names |= {str(at): pair.title for at, pair in enumerate(about) if isinstance(pair, Pair)}
    match = getattr(change, "match", "")
    words = _filled_in(change, names, state.match(match).number if state.has_match(match) else "?")
    return f"{words}: {change.pair.title}" if isinstance(change, ev.EditTeam) else words


def _sentence_about(entry: Entry) -> str:
    return _filled_in(entry.event, entry.names, entry.match.number if entry.match else "?")


def _filled_in(event: ev.Event, by_id: dict[str, str], number: int | str) -> str:
    names = list(by_id.values())
    teams = listed(names) if 0 < len(names) <= 3 else ngettext("{n} team", "{n} teams", len(names))
    winner = by_id.get(getattr(event, "winner", ""), "")
    others = {name: getattr(event, name, "") for name in ("table", "round")}
    return _sentence(event).format(teams=teams, team=winner, n=number, **others)


def _sentence(event: ev.Event) -> str:
    if isinstance(event, ev.SetResult) and event.forfeit:
        return _("Match {n}: {team} won by forfeit")
    if isinstance(event, ev.CheckIn) and not event.present:
        return _("Checked out {teams}")
    if isinstance(event, ev.SetPaid) and not event.paid:
        return _("Marked as not paid: {teams}")
    if isinstance(event, ev.OpenSignUp) and not event.open:
        return _("Closed the sign-up")
    if isinstance(event, ev.PairRound) and event.cut:
        return _("Chose who goes on from the rounds")
    sentences: dict[type, str] = {
        ev.PairRound: _("Paired round {round}"),
        ev.Swap: _("Round {round}: swapped {teams}"),
        ev.CallRound: _("Called round {round}"),
        ev.ChooseChampion: _("Chose the champions: {teams}"),
        ev.Configure: _("Changed the settings"),
        ev.AddTeams: _("Added {teams}"),
        ev.EditTeam: _("Changed the names of {teams}"),
        ev.RemoveTeam: _("Removed {teams}"),
        ev.CheckIn: _("Checked in {teams}"),
        ev.Draw: _("Made the draw"),
        ev.LateTeam: _("Let in late: {teams}"),
        ev.SetResult: _("Match {n}: {team} won"),
        ev.ClearResult: _("Match {n}: result cleared"),
        ev.Withdraw: _("Withdrew {teams}"),
        ev.Move: _("Match {n}: moved to table {table}"),
        ev.Hold: _("Match {n}: put on hold"),
        ev.Release: _("Match {n}: released"),
        ev.AddTable: _("Added a table"),
        ev.CloseTable: _("Closed table {table}"),
        ev.ReopenTable: _("Reopened table {table}"),
        ev.Report: _("Match {n}: reported as won by {team}"),
        ev.Approve: _("Match {n}: report approved"),
        ev.Dismiss: _("Match {n}: report dismissed"),
        ev.Undo: _("Undid a change"),
        ev.SetPaid: _("Marked as paid: {teams}"),
        ev.Announce: _("Changed the announcement"),
        ev.OpenSignUp: _("Opened the sign-up"),
        ev.Propose: _("Left a change for the desk"),
        ev.Decline: _("Declined a waiting change"),
        ev.ClockSet: _("The clock changed, and each match kept its time"),
        ev.Rejoin: _("Merged in a copy that had run without the server"),
    }
    return sentences[type(event)]
