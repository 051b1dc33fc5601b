"""Team lists as organisers bring them: typed, pasted or saved from a spreadsheet."""

from core.tournament.roster.model import MAX_BYTES, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TEAMS, Roster
from core.tournament.roster.pairing import pair_at_random
from core.tournament.roster.reader import read_roster, read_rows, read_text
from core.tournament.roster.refusals import NeedsServer

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_NAME",
    "MAX_ROWS",
    "MAX_TEAMS",
    "NeedsServer",
    "Roster",
    "pair_at_random",
    "read_roster",
    "read_rows",
    "read_text",
]
