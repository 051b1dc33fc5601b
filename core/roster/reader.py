"""The three steps at once, for a command or a program, where nobody can mend a wrong guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import N_, Phrase
from core.roster import refusals
from core.roster.cells import excerpt
from core.roster.checks import fault_of, with_doubts, without_doubles
from core.roster.guess import first_guess
from core.roster.model import MAX_TEAMS, NOT_A_TEAM, TITLE, Entry, Role, Row
from core.roster.teams import teams_of


@dataclass(frozen=True, slots=True)
class Roster:
    teams: tuple[Entry, ...]
    warnings: tuple[Phrase, ...]
    left_out: tuple[Entry, ...]
    skipped_columns: tuple[str, ...]


def read_roster(rows: Sequence[Row]) -> Roster:
    choice = first_guess(rows)
    entries = with_doubts(without_doubles(teams_of(rows, choice)))
    teams = tuple(entry for entry in entries if not entry.left_out)
    if not teams:
        raise refusals.NoTeams
    if len(teams) > MAX_TEAMS:
        raise refusals.ListTooLong(teams=len(teams), most=MAX_TEAMS)
    if fault := choice.unclear or next(filter(None, map(fault_of, teams)), None):
        raise fault
    warnings = [*choice.doubts, *(warning for entry in entries for warning in _warnings(entry))]
    if not any(team.players for team in teams):
        warnings.insert(0, Phrase(N_("The list names no players, so each line was read as a team's name.")))
    skipped = [c for c in choice.columns(Role.SKIP) if any(row[c] for row in rows if row.line)]
    names = tuple(excerpt(choice.headings[column]) or str(column + 1) for column in skipped)
    # Without their faults, which are of no more use.
    left_out = tuple(Entry(e.line, excerpt(e.pair.title), left_out=e.left_out) for e in entries if e.left_out)
    return Roster(teams, tuple(warnings), left_out, names)


def _warnings(entry: Entry) -> tuple[Phrase, ...]:
    values = (entry.line, excerpt(entry.pair.title))
    if entry.left_out is NOT_A_TEAM:
        return (Phrase(N_("Line {0} was left out, since it doesn't look like a team: “{1}”."), values),)
    if entry.left_out in (None, TITLE):
        return () if entry.left_out else entry.doubts
    return (Phrase("Line {0} was left out: “{1}”. {2}.", (*values, str(entry.left_out))),)
