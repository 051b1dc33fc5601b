"""The ways in: a file, pasted text, or a spreadsheet's rows."""

from __future__ import annotations

from collections.abc import Iterable

from core.formats.fields import Phrase
from core.formats.json_text import check_size
from core.roster.asides import left_out
from core.roster.bare import read_bare
from core.roster.checks import checked
from core.roster.decoding import decode
from core.roster.grid import rows_of, rows_of_text
from core.roster.headed import read_headed
from core.roster.headings import find_header
from core.roster.layout import layout_of
from core.roster.model import MAX_BYTES, Roster, Row


def read_roster(data: bytes) -> Roster:
    check_size(len(data), MAX_BYTES)
    return read_text(decode(data))


def read_text(text: str) -> Roster:
    """
    >>> read_text("1. Los Tigres: Ana y Cruz").teams
    (Pair(players=('Ana', 'Cruz'), name='Los Tigres'),)
    """
    check_size(len(text), MAX_BYTES)
    return _read(rows_of_text(text))


def read_rows(rows: Iterable[Iterable[object]]) -> Roster:
    """Cells may be text, numbers, dates or None."""
    return _read(rows_of(enumerate(rows, start=1)))


def _read(rows: list[Row]) -> Roster:
    warnings: list[Phrase] = []
    header = find_header(rows)
    if header is None:
        entries = read_bare(rows, warnings)
    elif len(rows[header].filled) == 1:
        # "Teams" or "Jugadores:" alone is a title, and says nothing of the columns.
        warnings += map(left_out, rows[:header])
        entries = read_bare(rows[header + 1 :], warnings, of_players=not layout_of(rows[header]).teams)
    else:
        entries = read_headed(rows[:header], rows[header:], warnings)
    return checked(entries, warnings)
