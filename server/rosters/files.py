"""Team lists from any file that a server can open: text, and .xlsx."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from core.errors import N_, Phrase
from core.messages.rosters import Sheet
from core.roster import refusals
from core.roster.files import rows_of_bytes
from core.roster.model import MAX_BYTES
from core.roster.reader import Roster, read_roster
from core.roster.rows import rows_of_cells
from core.text.json_text import check_size
from server.rosters.subprocess_reader import Limits, OverLimitError, read_in_subprocess
from server.rosters.workbooks import read_sheet

T = TypeVar("T")
LIMITS = Limits(seconds=5, megabytes=500)
_SHORT_TEXT_BYTES = 32_000


def read_roster_file(data: bytes) -> Roster:
    """A workbook of 20 kB can cost openpyxl minutes and gigabytes, so only short text has no limits."""
    is_short_text = len(data) <= _SHORT_TEXT_BYTES and not data.startswith(b"PK")
    return read_directly(data) if is_short_text else _within_limits(read_directly, data)


def read_workbook_file(data: bytes) -> Sheet:
    return _within_limits(read_sheet, data)


def read_directly(data: bytes) -> Roster:
    try:
        return read_roster(rows_of_bytes(data))
    except refusals.NeedsServer:
        sheet = read_sheet(data)
        roster = read_roster(rows_of_cells(sheet.cells))
        note = Phrase(N_("Only the sheet “{0}” was read."), (sheet.title,))
        return replace(roster, warnings=(note, *roster.warnings)) if sheet.title else roster


def _within_limits(reader: Callable[[bytes], T], data: bytes) -> T:
    check_size(len(data), MAX_BYTES)
    try:
        return read_in_subprocess(reader, data, LIMITS)
    except OverLimitError:
        raise refusals.TooComplex(seconds=LIMITS.seconds, megabytes=LIMITS.megabytes) from None
