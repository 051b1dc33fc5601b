"""The format that a tournament's settings name."""

from core.tournament.facts import TournamentSettings
from core.tournament.formats.double_elimination import DoubleElimination
from core.tournament.formats.format import Format


def format_of(_settings: TournamentSettings) -> Format:
    return DoubleElimination()
