"""What a table's card may see and do."""

import time

from core.messages.rules_json import write_rules
from core.tournament.bracket import Side
from core.tournament.state import Tournament
from core.tournament.views import Fixture, Stage
from server.tournaments.live import KEEPER, LiveTournament
from server.tournaments.refusals import TooManyReports, WrongTable

# Without a limit, one card could fill the log and so stop the desk.
REPORTS_PER_MATCH = 10


def match_at(state: Tournament, table: int) -> Fixture | None:
    key = state.playing.get(table)
    return None if key is None else state.match(state.facts.labels[key].id)


def own_match(state: Tournament, table: int, match_id: str) -> Fixture:
    match = state.match(match_id)
    if match != match_at(state, table):
        raise WrongTable(table=table)
    return match


def card_view(tournament: LiveTournament, table: int) -> dict[str, object]:
    match = match_at(tournament.state, table)
    return {
        "tournament": tournament.state.settings.name,
        "table": table,
        "open": tournament.state.facts.is_open(table),
        "over": tournament.state.champion is not None,
        "match": match and _write_match(tournament, match),
        "now": time.time(),
    }


def match_news(tournament: LiveTournament, match_id: str) -> dict[str, object]:
    """What has become of a match, for the phone that scores it."""
    state, match = tournament.state, tournament.state.match(match_id)
    last = state.matches[-1]
    leads_on = match.side is Side.FINAL and last != match and last.state is not Stage.DONE
    return {
        "teams": match.teams,
        "state": match.state,
        "held": match.held,
        "reported": state.is_reported(match),
        "table": match.table,
        "deadline": match.deadline,
        "winner": match.winner,
        "score": match.score,
        "keeper": _keeper(tournament, match),
        "second_final": {"table": last.table} if leads_on and not last.desk_chooses else None,
        "over": state.champion is not None,
        "now": time.time(),
    }


def check_may_report(state: Tournament, table: int, match: str) -> None:
    """Any match that was ever here will do, since a phone with no network reports late."""
    if not any((call.match, call.table) == (match, table) for entry in state.log for call in entry.called):
        raise WrongTable(table=table)
    sent = sum((filed.report.match, filed.report.table) == (match, table) for filed in state.reports.values())
    if sent >= REPORTS_PER_MATCH:
        raise TooManyReports(most=REPORTS_PER_MATCH)


def _write_match(tournament: LiveTournament, match: Fixture) -> dict[str, object]:
    teams = [tournament.state.team(team) for team in match.teams if team]
    winning = match.winning_totals(time.time())
    return {
        "id": match.id,
        "number": match.number,
        "side": match.side,
        "round": match.round,
        "teams": [{"id": team.id, "name": team.name, "players": team.shown.players} for team in teams],
        "rules": write_rules(match.rules),
        "deadline": match.deadline,
        "winning_totals": [winning[0], winning[-1]],
        "most_for_losers": match.losing_totals[-1],
        "reported": tournament.state.is_reported(match),
        "keeper": _keeper(tournament, match),
        "online": tournament.online().get(match.id),
    }


def _keeper(tournament: LiveTournament, match: Fixture) -> dict[str, str] | None:
    link = tournament.current_links(KEEPER).get(match.id)
    return {"code": link.target} if link else None
