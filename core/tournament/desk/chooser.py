"""Which format fits the hall: when each would end, and how many matches each team gets."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from core.match.record import Pair
from core.tournament.choice import FormatChoice, Kind
from core.tournament.desk.forecast import expected_finish
from core.tournament.facts import Facts, TournamentSettings
from core.tournament.formats.swiss import most_rounds, usual_rounds
from core.tournament.state import Tournament


class Option(NamedTuple):
    format: FormatChoice
    seconds: float
    least_matches: int
    fits: bool


def options(
    settings: TournamentSettings, teams: int, tables: int | None, hours: float, individual: bool = False
) -> list[Option]:
    """Those that the field allows. The first is recommended: the most play that fits, or else the shortest.

    `settings` gives the rules and the time cap.
    """

    def first_that_fits(choices: Iterable[FormatChoice]) -> Option | None:
        option = None
        for choice in choices:
            if (option := option_for(replace(settings, format=choice), teams, tables, hours)) and option.fits:
                break
        return option

    # One round more than leaves a team unbeaten sorts out the places below it.
    rounds = range(min(usual_rounds(teams) + 1, most_rounds(teams)), 0, -1)
    if individual:
        kinds = [[FormatChoice(Kind.INDIVIDUAL, count) for count in rounds]]
    else:
        # A final is worth its time only after rounds enough to find the best two.
        swiss = [FormatChoice(Kind.SWISS, count, 2) for count in rounds if count >= usual_rounds(teams) > 1]
        swiss += [FormatChoice(Kind.SWISS, count) for count in rounds if count > 1]
        others = Kind.ROUND_ROBIN, Kind.DOUBLE_ELIMINATION, Kind.SINGLE_ELIMINATION
        kinds = [[FormatChoice(others[0])], swiss, *([FormatChoice(kind)] for kind in others[1:])]
    found = [option for option in map(first_that_fits, kinds) if option]
    return sorted(found, key=lambda it: (0, -it.least_matches) if it.fits else (1, it.seconds))


def option_for(settings: TournamentSettings, teams: int, tables: int | None, hours: float) -> Option | None:
    """For the format in `settings`. None if the field doesn't allow it."""
    pairs = {f"t{number}": Pair(name=str(number)) for number in range(1, teams + 1)}
    state = Tournament(facts=Facts(replace(settings, tables=tables), pairs))
    if (seconds := expected_finish(state, 0)) is None:
        return None
    if (rounds := state.planned_rounds) is None:
        least = 2 if settings.format.kind is Kind.DOUBLE_ELIMINATION else 1
    else:
        least = rounds * (teams - teams % state.format.seats) // teams
    return Option(settings.format, seconds, least, seconds <= 3600 * hours)
