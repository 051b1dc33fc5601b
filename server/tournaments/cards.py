"""What a table's card may see and do."""

import time

from core.match.seats import both
from core.messages.tournament_cards import CardMatch, CardTeam, CardView, MatchStatus, SecondFinal, WithCode
from core.messages.tournament_state import picked
from core.tournament.desk.results import seating_of
from core.tournament.schedule import Side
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


def card_view(tournament: LiveTournament, table: int) -> CardView:
    state, match, now = tournament.state, match_at(tournament.state, table), time.time()
    shown = _card_match(tournament, match, now) if match else None
    is_open, over = state.facts.is_open(table), state.champion is not None
    return CardView(state.settings.name, table, is_open, over, shown, now)


def match_status(tournament: LiveTournament, match_id: str) -> MatchStatus:
    state, match = tournament.state, tournament.state.match(match_id)
    last = state.matches[-1]
    leads_on = match.side is Side.FINAL and last != match and last.state is not Stage.DONE
    return picked(
        MatchStatus,
        match,
        reported=state.is_reported(match),
        keeper=_keeper(tournament, match),
        second_final=SecondFinal(last.table) if leads_on and not last.desk_chooses else None,
        over=state.champion is not None,
        now=time.time(),
    )


def check_may_report(state: Tournament, table: int, match: str) -> None:
    """Any match that was ever here will do, since a phone with no network reports late."""
    if not any((call.match, call.table) == (match, table) for entry in state.log for call in entry.called):
        raise WrongTable(table=table)
    sent = sum(
        (received.report.match, received.report.table) == (match, table)
        for received in state.reports.values()
    )
    if sent >= REPORTS_PER_MATCH:
        raise TooManyReports(most=REPORTS_PER_MATCH)


def _card_match(tournament: LiveTournament, match: Fixture, now: float) -> CardMatch:
    sides, winning = filter(None, tournament.state.sides(match)), match.winning_totals(now)
    return picked(
        CardMatch,
        match,
        teams=tuple(
            CardTeam(team, it.title, both(it.players))
            for team, it in zip(seating_of(match).teams, sides, strict=True)
        ),
        winning_totals=(winning[0], winning[-1]),
        most_for_losers=match.losing_totals[-1],
        reported=tournament.state.is_reported(match),
        keeper=_keeper(tournament, match),
        online=tournament.online().get(match.id),
    )


def _keeper(tournament: LiveTournament, match: Fixture) -> WithCode | None:
    link = tournament.current_links(KEEPER).get(match.id)
    return WithCode(link.target) if link else None
