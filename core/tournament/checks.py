"""Limits that hold however an event arrives, so that a desk never writes a file that it can't read."""

from __future__ import annotations

from core.match.names import check_visible
from core.match.record import Pair
from core.match.rules import TARGETS
from core.messages.fields import Field
from core.tournament import errors
from core.tournament.events import AddTeams, Configure, EditTeam, Event, LateTeam, Points, Propose, Teams
from core.tournament.facts import MAX_TEXT, POINTS, TABLES, TIME_CAPS, Settings


def check_pair(pair: Pair) -> None:
    for text in (pair.name, *pair.players):
        Field(text, "name").text(MAX_TEXT)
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


def check_settings(settings: Settings) -> None:
    for name in ("name", "wifi_name", "wifi_password"):
        Field(getattr(settings, name), name).text(MAX_TEXT)
    Field(settings.rules.target, "target").number(TARGETS)
    for name, allowed in (("tables", TABLES), ("losers_target", TARGETS), ("time_cap", TIME_CAPS)):
        if (value := getattr(settings, name)) is not None:
            Field(value, name).number(allowed)


def check_result(teams: Teams, winner: str, score: Points | None, forfeit: bool = False) -> None:
    if winner not in teams or teams[0] == teams[1]:
        raise errors.WinnerNotInMatch
    if score is None:
        return
    for points in score:
        Field(points, "score").number(POINTS)
    if not forfeit and score[teams.index(winner)] < max(score):
        raise errors.WinnerBehind
