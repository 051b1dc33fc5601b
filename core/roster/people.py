"""Steps 2 and 3 for an event to which people come alone: each name is an entry of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.errors import N_, Phrase
from core.roster.cells import excerpt, is_name, members
from core.roster.guess import first_guess
from core.roster.lines import ONE_NAME
from core.roster.model import TWO_PLAYERS, Choice, Entry, Role, Row
from core.roster.teams import teams_of

_ONE_PERSON = N_("Line {0}: “{1}” was read as one person. For two, give each a line.")
_EACH_A_PERSON = Phrase(N_("Each column was read as another person."))
_TEAM_NAME = Phrase(N_("Read as a team’s name"))


def guess_for_people(rows: Sequence[Row]) -> Choice:
    choice = first_guess(rows)
    people = choice.columns(Role.PLAYER_1, Role.PLAYER_2, Role.PLAYERS, Role.FIRST_NAME)
    teams = choice.columns(Role.TEAM, Role.TEAM_NUMBER)
    if choice.headings.line == 0 or not people:
        return choice
    if choice.headings.line > 0:  # Beside a column of people, a team is their club.
        return choice.with_roles(dict.fromkeys(teams, Role.SKIP))
    choice = replace(choice, doubts=(), unclear=None)
    body = [row for row in rows if row.line not in choice.left_out]
    named = sorted({*teams, *people, *(c for c in choice.columns(Role.SKIP) if body and is_name(body[0][c]))})
    if len(named) == 2 and sum(all(" " in row[c] for c in named) for row in body) * 2 < len(body):
        if choice.columns(Role.PLAYERS):
            return choice
        both = Phrase(_ONE_PERSON, (body[0].line, excerpt(" ".join(body[0][c] for c in named))))
        return choice.with_roles(dict(zip(named, (Role.FIRST_NAME, Role.LAST_NAME), strict=True)), both)
    return choice.with_roles(dict.fromkeys(named, Role.PLAYER_1), *[_EACH_A_PERSON] * (len(named) > 1))


def people_of(rows: Sequence[Row], choice: Choice) -> list[Entry]:
    # Row by row, so that nobody is joined to another as a partner.
    entries = (entry for row in rows for entry in teams_of([row], choice))
    return [replace(one, part=part) for entry in entries for part, one in enumerate(_people_in(entry))]


def _people_in(entry: Entry) -> Iterator[Entry]:
    names = [name for cell in entry.players or (entry.name,) for name in members(cell, commas=False)]
    doubts = tuple(doubt for doubt in entry.doubts if doubt.template not in (TWO_PLAYERS, ONE_NAME))
    if any(doubt.template == TWO_PLAYERS for doubt in entry.doubts):  # As in "Ruiz, Ana".
        names = [" ".join(names)]
        doubts += (Phrase(_ONE_PERSON, (entry.line, excerpt(names[0]))),)
    if entry.name and entry.players:
        yield Entry(entry.line, "", (entry.name,), entry.paid, entry.left_out or _TEAM_NAME)
    for name in names or [entry.pair.title]:
        yield replace(entry, name="", players=(name,), doubts=doubts)
        doubts = ()
