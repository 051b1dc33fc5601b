"""Reads a list whose columns have headings."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from core.errors import N_
from core.formats.fields import Phrase
from core.roster import refusals
from core.roster.asides import is_note, is_total, left_out
from core.roster.cells import excerpt, fold, is_name, members
from core.roster.grouping import gather
from core.roster.headings import is_header
from core.roster.layout import Layout, layout_of
from core.roster.model import Entry, Row


def read_headed(above: Sequence[Row], rows: Sequence[Row], warnings: list[Phrase]) -> list[Entry]:
    """`rows` starts with the headings. They may come again, as where two lists were joined."""
    warnings += [left_out(row) for row in above if sum(map(is_name, row.cells)) > 2]
    sections: list[tuple[Row, list[Row]]] = [(rows[0], [])]
    for row in rows[1:]:
        header, body = sections[-1]
        if row.cells == header.cells:
            continue
        if not is_header(row):
            body.append(row)
        elif not body:
            cells = tuple(low or high for high, low in zip_longest(header.cells, row.cells, fillvalue=""))
            sections[-1] = (Row(row.line, cells), body)
        else:
            sections.append((row, []))
    return [entry for header, body in sections for entry in _section(layout_of(header), body, warnings)]


def _section(layout: Layout, rows: Sequence[Row], warnings: list[Phrase]) -> list[Entry]:
    found: list[tuple[str, Entry]] = []
    closing = _closing_lines(rows)
    for row in rows:
        if is_total(row):
            continue
        if is_note(row) or row.line in closing:
            warnings.append(left_out(row))
            continue
        entry = Entry(row.line, _team(layout, row), _players(layout, row, warnings))
        if entry.name or entry.players:
            found.append((fold(row[layout.number] or entry.name), entry))
            _mention_unread(layout, row, entry, warnings)
        elif any(map(is_name, row.cells)):
            warnings.append(left_out(row))
    one_column = len(layout.people) + bool(layout.shared) == 1
    if one_column and (layout.teams or layout.number is not None):
        return gather(found, warnings)
    return [entry for _, entry in found]


def _closing_lines(rows: Sequence[Row]) -> set[int]:
    """Lone cells that a gap parts from the end of a wider table."""
    last = max((index for index, row in enumerate(rows) if len(row.filled) > 1), default=len(rows))
    tail = rows[last + 1 :]
    gap = next((index for index, row in enumerate(tail) if row.after_gap), len(tail))
    return {row.line for row in tail[gap:]}


def _team(layout: Layout, row: Row) -> str:
    names = list(dict.fromkeys(row[column] for column in layout.teams if row[column]))
    if len(names) > 1:
        raise refusals.TwoTeamColumns(line=row.line, one=excerpt(names[0]), other=excerpt(names[1]))
    return names[0] if names else ""


def _players(layout: Layout, row: Row, warnings: list[Phrase]) -> tuple[str, ...]:
    players = [name for person in layout.people if (name := person.name(row))]
    if len(players) == 1:
        # Under "Player", a comma is more likely "Ruiz, Ana" than two people.
        players = list(members(players[0], commas=False))
    shared = [name for column in layout.shared for name in members(row[column])]
    # A captain is often listed again among the members.
    players = shared if len(shared) > 1 else players + [name for name in shared if name not in players]
    template = N_("Line {0}: “{1}” is where a player should be, but doesn't look like a name.")
    warnings += [Phrase(template, (row.line, excerpt(name))) for name in players if not is_name(name)]
    return tuple(players)


def _mention_unread(layout: Layout, row: Row, entry: Entry, warnings: list[Phrase]) -> None:
    """A name under no heading may have slipped; one under a strange heading may be the missing player."""
    lacking = not (layout.people or layout.shared) and not entry.players
    for column in layout.unknown:
        if column >= len(row.cells):
            return
        if is_name(row[column]) and (lacking or not layout.header[column]):
            template = N_("Line {0}: “{1}” was left out, since its column isn't headed Team or Player.")
            warnings.append(Phrase(template, (row.line, excerpt(row[column]))))
