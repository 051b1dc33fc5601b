"""Reads a list with no headings: pasted cells, or lines from a chat."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from core.errors import N_
from core.formats.fields import Phrase
from core.roster import refusals
from core.roster.asides import is_note, is_total, left_out
from core.roster.cells import clean, excerpt, fold, is_name, members, unmarked
from core.roster.grouping import gather
from core.roster.model import Entry, Row

_NAMED = re.compile(r"(.+?)(?:: | [-–—=] )(.+)|([^(]+) \((.+)\)")
_COUNTER = re.compile(r"#?(\d{1,3}) (?=[^-–—\d])")


def read_bare(rows: Sequence[Row], warnings: list[Phrase], *, of_players: bool = False) -> list[Entry]:
    """`of_players` says that a name alone is a player's, not a team's."""
    warnings += [left_out(row) for row in rows if is_note(row)]
    rows = _uncounted([row for row in rows if not is_note(row) and not is_total(row)])
    rows = _name_columns(_without_titles(rows, warnings))
    if _has_row_per_player(rows):
        return gather(
            ((fold(r[0]), Entry(r.line, r[0], members(r[1], commas=False))) for r in rows), warnings
        )
    entries = [_entry(row) for row in rows]
    _mention_two_columns(rows, entries, warnings)
    paired = sum(len(entry.players) > 1 and not entry.name for entry in entries)
    if of_players or paired * 2 >= len(entries):
        return [entry if entry.players else Entry(entry.line, "", (entry.name,)) for entry in entries]
    if sum(not entry.players for entry in entries) * 2 > len(entries):
        return [_among_names(row, entry, warnings) for row, entry in zip(rows, entries, strict=True)]
    return entries


def _uncounted(rows: list[Row]) -> list[Row]:
    """A number with no dot is a counter only in a run from 1: "3 Amigos" is a team."""
    counters = [int(found[1]) for row in rows if (found := _COUNTER.match(row[0]))]
    if len(counters) < 2 or counters != list(range(1, len(counters) + 1)):
        return rows
    return [
        replace(row, cells=(row[0].replace(" ", ". ", 1), *row.cells[1:])) if _COUNTER.match(row[0]) else row
        for row in rows
    ]


def _without_titles(rows: list[Row], warnings: list[Phrase]) -> list[Row]:
    """Drops what stands before or after the list and is unlike it."""
    marked = [index for index, row in enumerate(rows) if unmarked(row[0]) != row[0]]
    full = [index for index, row in enumerate(rows) if _has_two_names(row)]
    numbered = len(marked) > 1 and len(marked) * 2 >= len(rows)
    listed = marked if numbered else full
    if len(listed) * 2 >= len(rows) > 0:
        start, end = listed[0], listed[-1] + 1
        while not numbered and end < len(rows) and not rows[end].after_gap:
            end += 1
    else:
        gaps = [index for index, row in enumerate(rows) if index and row.after_gap]
        start, end = (gaps[0] if len(gaps) == 1 and gaps[0] * 2 < len(rows) and gaps[0] < 4 else 0), len(rows)
    kept = []
    for index, row in enumerate(rows):
        if start <= index < end and not (len(row.filled) == 1 and row[0].endswith(":")):
            kept.append(row)
        else:
            warnings.append(left_out(row))
    return kept


def _has_two_names(row: Row) -> bool:
    return sum(is_name(name) for cell in row.filled for name in members(cell)) > 1


def _name_columns(rows: list[Row]) -> list[Row]:
    """The rows without their bullets, and without columns of numbers, phones, dates or ticks."""
    rows = [replace(row, cells=(clean(unmarked(row[0])), *row.cells[1:])) for row in rows]
    keep = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        filled = [row[column] for row in rows if row[column]]
        if filled and sum(map(is_name, filled)) * 3 >= len(filled):
            keep.append(column)
    rows = [replace(row, cells=tuple(row[c] for c in keep if c < len(row.cells))) for row in rows]
    rows = [row for row in map(_resplit, rows) if row.filled]
    if len(rows) > 1 and all(map(_has_players_first, rows)):
        return [replace(row, cells=row.cells[::-1]) for row in rows]
    return rows


def _has_players_first(row: Row) -> bool:
    return len(row.cells) == 2 and len(members(row[0])) == 2 and len(members(row[1])) < 2


def _resplit(row: Row) -> Row:
    """Lines gathered from several people can each have their own separator."""
    if row[0].count("(") > row[0].count(")") and row.filled[-1].endswith(")"):
        return replace(row, cells=(", ".join(row.filled),))
    if len(row.cells) == 1 and not _NAMED.fullmatch(row[0]):
        for separator in ";|,":
            if separator in row[0]:
                return replace(row, cells=tuple(map(clean, row[0].split(separator))))
    return row


def _has_row_per_player(rows: list[Row]) -> bool:
    two_columns = all(len(row.cells) == 2 and len(members(row[1], commas=False)) < 2 for row in rows)
    return (
        two_columns
        and 0 < len({fold(row[0]) for row in rows}) * 3 <= len(rows) * 2
        and all(row[0] for row in rows)
    )


def _entry(row: Row) -> Entry:
    if any(row.cells[3:]):
        raise refusals.UnclearColumns(line=row.line, count=len(row.filled))
    name, rest = row[0], tuple(cell for cell in row.cells[1:] if cell)
    if len(rest) == 2:
        return Entry(row.line, name, rest)
    named = _NAMED.fullmatch(name)
    team, listed = (clean(part) for part in named.groups() if part) if named else ("", "")
    if rest:
        players = members(rest[0])
        if len(players) > 1 or len(row.cells) > 2 or not name:
            return Entry(row.line, name, players)
        return Entry(row.line, team, (listed, *rest)) if named else Entry(row.line, "", (name, *rest))
    if len(players := members(listed)) > 1:
        return Entry(row.line, team, players)
    if len(row.cells) < 3 and len(players := members(name)) > 1:
        return Entry(row.line, "", players)
    if named and named[1] and ": " in name:
        return Entry(row.line, team, players=members(listed))
    return Entry(row.line, "", (team, listed)) if named and named[1] else Entry(row.line, name)


def _mention_two_columns(rows: list[Row], entries: list[Entry], warnings: list[Phrase]) -> None:
    doubtful = [
        entry
        for row, entry in zip(rows, entries, strict=True)
        if len(entry.players) == 2 and not entry.name and row[0]
        if len(row.filled) == 2 or len(members(row[0])) == 1
    ]
    template = N_("Line {0}: “{1}” and “{2}” were read as two players, not as a team and its player.")
    # Where the whole list is like that, one line speaks for all.
    for entry in doubtful[:1] if len(doubtful) == len(entries) else doubtful:
        warnings.append(Phrase(template, (entry.line, *map(excerpt, entry.players))))  # noqa: PERF401


def _among_names(row: Row, entry: Entry, warnings: list[Phrase]) -> Entry:
    """In a list of team names, "Rum & Coke" is one more."""
    if entry.name or len(row.cells) > 1:
        return entry
    template = N_("Line {0}: “{1}” was read as a team's name, not as two players.")
    warnings.append(Phrase(template, (row.line, excerpt(row[0]))))
    return Entry(row.line, row[0])
