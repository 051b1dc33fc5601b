"""Team lists from any file that a server can open: what the core reads, and .xlsx."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from core.errors import N_, Refusal
from core.formats.fields import Phrase
from core.formats.json_text import MEGABYTE, check_size
from core.roster import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    NeedsServer,
    Roster,
    read_roster,
    read_rows,
    refusals,
)
from server.rosters.subprocess_reader import Limits, OverLimitError, read_in_subprocess

MAX_UNPACKED_BYTES = 10 * MEGABYTE
MAX_SHEETS = 20
LIMITS = Limits(seconds=5, megabytes=500)
_SHORT_TEXT_BYTES = 32_000

Sheet = tuple[str, Roster | Refusal]


def read_roster_file(data: bytes) -> Roster:
    """A workbook of 20 kB can cost openpyxl minutes and gigabytes, so only short text has no limits."""
    check_size(len(data), MAX_BYTES)
    if len(data) <= _SHORT_TEXT_BYTES:
        with suppress(NeedsServer):
            return read_roster(data)
    try:
        return read_in_subprocess(read_directly, data, LIMITS)
    except OverLimitError:
        raise refusals.TooComplex(seconds=LIMITS.seconds, megabytes=LIMITS.megabytes) from None


def read_directly(data: bytes) -> Roster:
    try:
        return read_roster(data)
    except NeedsServer:
        pass
    try:
        _check_zip(data)
        with warnings.catch_warnings():
            # openpyxl remarks on each feature that it drops, and none of them holds a name.
            warnings.filterwarnings("ignore", module="openpyxl")
            sheets = list(_read_sheets(data))
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything from the zip, XML or openpyxl layers.
        raise refusals.DamagedWorkbook from error
    return _choose(sheets)


def _check_zip(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise refusals.WorkbookTooLarge(megabytes=MAX_UNPACKED_BYTES // MEGABYTE)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise refusals.DamagedWorkbook
            # A bounded read fails the checksum of a part that understates its size.
            with archive.open(part) as file:
                file.read(part.file_size + 1)


def _read_sheets(data: bytes) -> Iterator[Sheet]:
    # Imported late, since it is slow to load. It parses with defusedxml, which is installed for it.
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in islice((s for s in book.worksheets if s.sheet_state == "visible"), MAX_SHEETS):
            try:
                yield sheet.title, read_rows(_rows(sheet))
            except refusals.NoTeams:
                continue
            except Refusal as refusal:
                yield sheet.title, refusal


def _rows(sheet: Any) -> Iterator[tuple[object, ...]]:
    if (sheet.max_row or 0) > MAX_ROWS:
        raise refusals.TooManyRows(most=MAX_ROWS)
    if (sheet.max_column or 0) > MAX_COLUMNS:
        raise refusals.TooManyColumns(line=sheet.max_row, most=MAX_COLUMNS)
    # Some programs understate a sheet's size, which would lose teams.
    sheet.reset_dimensions()
    for line, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if len(row) > MAX_COLUMNS:
            raise refusals.TooManyColumns(line=line, most=MAX_COLUMNS)
        yield row


def _choose(sheets: list[Sheet]) -> Roster:
    """The first sheet with two players to most teams, since a page of notes reads as names too."""
    if not sheets:
        raise refusals.NoTeams
    lists = [sheet for sheet in sheets if isinstance(sheet[1], Roster) and _is_paired(sheet[1])]
    faults = [sheet for sheet in sheets if isinstance(sheet[1], Refusal)]
    title, result = (lists or faults or sheets)[0]
    if isinstance(result, Refusal):
        raise result
    if len(sheets) == 1:
        return result
    note = Phrase(N_("Only the sheet “{0}” was read."), (title[:40],))
    return replace(result, warnings=(note, *result.warnings))


def _is_paired(roster: Roster) -> bool:
    paired = sum(all(team.players) for team in roster.teams)
    return paired > 1 and paired * 2 >= len(roster.teams)
