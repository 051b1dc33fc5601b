"""From a row of headings to the columns that hold each name."""

from __future__ import annotations

from dataclasses import dataclass, field

from core.roster.headings import Heading, Role, heading
from core.roster.model import MAX_COLUMNS, Row


@dataclass(slots=True)
class Person:
    who: str
    first: list[int] = field(default_factory=list)
    last: list[int] = field(default_factory=list)

    def name(self, row: Row) -> str:
        return " ".join(row[column] for column in (*self.first, *self.last) if row[column])


@dataclass(frozen=True, slots=True)
class Layout:
    header: Row
    teams: list[int]
    number: int | None
    people: list[Person]
    shared: list[int]
    """Columns that can hold both players in one cell."""
    unknown: list[int]


def layout_of(header: Row) -> Layout:
    found = {column: known for column, cell in enumerate(header.cells) if cell and (known := heading(cell))}

    def columns(role: Role) -> list[int]:
        return [column for column, known in found.items() if known.role is role]

    teams, shared, names = columns(Role.TEAM), columns(Role.PLAYERS), columns(Role.NAME)
    numbered = {known.who for known in found.values()} >= {"1", "2"} and len(columns(Role.PLAYER)) > 1
    if not teams and len(names) == 1 and (shared or numbered or len(columns(Role.PLAYER)) > 1):
        teams = names
    if teams[1:] and header[teams[-1]].casefold() == "pareja" and names:
        # Beside a team and a name, the word means the partner.
        found[teams.pop()] = Heading(Role.PLAYER, "partner")
    people = _people({column: known for column, known in found.items() if column not in teams})
    if numbered:
        # Any other name is whoever filled the form in.
        people, shared = sorted((p for p in people if p.who.isdigit()), key=lambda p: p.who), []
    # A heading merged over two columns is saved in the first only.
    if shared and not header[shared[-1] + 1]:
        shared.append(shared[-1] + 1)
    unknown = [column for column in range(MAX_COLUMNS) if column not in found and column not in shared]
    return Layout(header, teams, next(iter(columns(Role.TEAM_NUMBER)), None), people, shared, unknown)


def _people(found: dict[int, Heading]) -> list[Person]:
    people: list[Person] = []
    for column, known in found.items():
        if known.role not in (Role.NAME, Role.PLAYER, Role.LAST_NAME):
            continue
        last = known.role is Role.LAST_NAME
        person = next((p for p in reversed(people) if p.who == known.who), None)
        if person is None or (person.last if last else person.first):
            people.append(person := Person(known.who))
        (person.last if last else person.first).append(column)
    whole: list[Person] = []
    for person in people:
        # A surname with no first name of its own is the previous player's second surname.
        if whole and whole[-1].first and not person.first:
            whole[-1].last += person.last
        else:
            whole.append(person)
    return whole
