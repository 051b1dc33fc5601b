"""From an .xlsx file to the cells of the sheet that holds its list."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from core.errors import Refusal
from core.messages.rosters import Sheet
from core.roster import refusals
from core.roster.cells import clean
from core.roster.model import MAX_COLUMNS, MAX_ROWS
from core.roster.reader import read_roster
from core.roster.rows import rows_of_cells
from core.text.json_text import MEGABYTE

MAX_UNPACKED_BYTES = 10 * MEGABYTE
MAX_SHEETS = 20
_ROWS_IN_EXCEL = 2**20


def read_sheet(data: bytes) -> Sheet:
    try:
        _check_zip(data)
        with warnings.catch_warnings():
            # openpyxl remarks on each feature that it drops, and none of them holds a name.
            warnings.filterwarnings("ignore", module="openpyxl")
            sheets = list(_sheets(data))
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything from the zip, XML or openpyxl layers.
        raise refusals.DamagedWorkbook from error
    ranked = [(rank, sheet) for sheet in sheets if (rank := _rank(sheet))]
    if not ranked:
        raise refusals.NoTeams
    _, best = max(ranked, key=lambda found: found[0])
    if isinstance(best, Refusal):
        raise best
    return Sheet(best.title[:40] if len(ranked) > 1 else "", best.cells)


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


def _sheets(data: bytes) -> Iterator[Sheet | Refusal]:
    # Imported late, since it is slow to load. It parses with defusedxml, which is installed for it.
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in islice((s for s in book.worksheets if s.sheet_state == "visible"), MAX_SHEETS):
            try:
                yield Sheet(sheet.title, _rows(sheet))
            except Refusal as refusal:
                yield refusal


def _rows(sheet: Any) -> list[list[str]]:
    """Only cells with something in them count, since a colour or a border can reach the sheet's very end."""
    # Some programs understate a sheet's size, which would lose teams.
    sheet.reset_dimensions()
    rows: list[list[str]] = []
    for line, row in enumerate(sheet.iter_rows(), start=1):
        if line > _ROWS_IN_EXCEL:
            raise refusals.TooManyRows(most=MAX_ROWS)
        if not row:
            continue
        if any(clean(cell.value) for cell in row[MAX_COLUMNS:] if cell.value is not None):
            raise refusals.TooManyColumns(line=line, most=MAX_COLUMNS)
        cells = list(map(_text, row[:MAX_COLUMNS]))
        while cells and not cells[-1]:
            cells.pop()
        if cells and line > MAX_ROWS:
            raise refusals.TooManyRows(most=MAX_ROWS)
        if cells:
            rows += [*([] for _ in range(len(rows) + 1, line)), cells]
    return rows


def _text(cell: Any) -> str:
    return f"~{text}~" if (text := clean(cell.value)) and cell.font.strike else text


def _rank(sheet: Sheet | Refusal) -> int:
    """Pairs come first and then a list with a fault, since a page of notes reads as names too."""
    if isinstance(sheet, Refusal):
        return 2
    try:
        teams = read_roster(rows_of_cells(sheet.cells)).teams
    except Refusal as refusal:
        return 0 if isinstance(refusal, refusals.NoTeams) else 2
    paired = sum(len(team.players) == 2 for team in teams)
    return 3 if paired > 1 and paired * 2 >= len(teams) else 1
