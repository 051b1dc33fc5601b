"""Team lists as organisers bring them: typed, pasted or saved from a spreadsheet."""

from core.roster.model import MAX_BYTES, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TEAMS, Roster
from core.roster.reader import read_roster, read_rows, read_text
from core.roster.refusals import NeedsServer

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_NAME",
    "MAX_ROWS",
    "MAX_TEAMS",
    "NeedsServer",
    "Roster",
    "read_roster",
    "read_rows",
    "read_text",
]
