"""What an event must satisfy beyond its definition."""

from __future__ import annotations

from core.match.names import check_visible
from core.match.record import Pair
from core.tournament import errors
from core.tournament.events import AddTeams, Configure, EditTeam, Event, LateTeam, Points, Propose, Teams


def check_pair(pair: Pair) -> None:
    if not any(text.strip() for text in (pair.name, *pair.players)):
        raise errors.NamelessTeam


def check_new_names(event: Event) -> None:
    """For a change as it is first made. `apply` doesn't ask, so that stored names still open."""
    match event:
        case Configure(changes):
            check_visible(changes.get("name", ""))
        case AddTeams(pairs):
            check_visible(*(name for pair in pairs for name in (pair.name, *pair.players)))
        case EditTeam(pair=pair) | LateTeam(team=Pair() as pair):
            check_visible(pair.name, *pair.players)
        case Propose(change=change):
            check_new_names(change)


def check_result(teams: Teams, winner: str, score: Points | None, forfeit: bool = False) -> None:
    if winner not in teams or teams[0] == teams[1]:
        raise errors.WinnerNotInMatch
    if score and not forfeit and score[teams.index(winner)] < max(score):
        raise errors.WinnerBehind
