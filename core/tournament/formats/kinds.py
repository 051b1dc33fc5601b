"""The format that a tournament's settings name."""

from core.tournament.choice import Kind
from core.tournament.facts import TournamentSettings
from core.tournament.formats.bracket import bracket_for, knockout_for
from core.tournament.formats.elimination import Elimination
from core.tournament.formats.format import Format
from core.tournament.formats.individual import Individual
from core.tournament.formats.round_robin import RoundRobin
from core.tournament.formats.swiss import Swiss

_FORMATS: dict[Kind, Format] = {
    Kind.DOUBLE_ELIMINATION: Elimination(bracket_for),
    Kind.SINGLE_ELIMINATION: Elimination(knockout_for),
    Kind.ROUND_ROBIN: RoundRobin(),
    Kind.SWISS: Swiss(),
    Kind.INDIVIDUAL: Individual(),
}


def format_of(settings: TournamentSettings) -> Format:
    return _FORMATS[settings.format.kind]
