"""From text, or a spreadsheet's values, to numbered rows of tidy cells."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from core.roster import refusals
from core.roster.cells import clean
from core.roster.headings import find_header, strength
from core.roster.model import MAX_COLUMNS, MAX_ROWS, Row

# Rarest in names first: that order settles a tie.
_SEPARATORS = ("\t", ";", "|", ",")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028\u2029]")
_CHAT_STAMP = re.compile(r"^\[[^]\n]{0,20}\d:\d\d[^]\n]{0,20}\] [^:\n]{1,40}: ", re.MULTILINE)
_FENCE = re.compile(r"^(?:```|~~~)\w* *$", re.MULTILINE)
_WIDE_SPACE = re.compile(r"(?<=\S) {2,}")
_SAMPLE = 60


def rows_of_text(text: str) -> list[Row]:
    text = text.lstrip("\ufeff")
    if max(text.count("\n"), text.count("\r") // 2) > MAX_ROWS:
        raise refusals.TooManyRows(most=MAX_ROWS)
    text = _FENCE.sub("", _CHAT_STAMP.sub("", _LINE_END.sub("\n", text))).removesuffix("\n")
    if declared := _DECLARED.match(text):
        return rows_of(_split(text[declared.end() :], declared[1]))
    separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
    if _is_aligned(text, separator):
        text, separator = _WIDE_SPACE.sub("\t", text), "\t"
    return rows_of(_split(text, separator))


def rows_of(numbered: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    rows: list[Row] = []
    gap = False
    for line, values in numbered:
        if line > MAX_ROWS:
            raise refusals.TooManyRows(most=MAX_ROWS)
        cells = tuple("" if value in (None, "") else clean(value) for value in values)
        if any(cells[MAX_COLUMNS:]):
            raise refusals.TooManyColumns(line=line, most=MAX_COLUMNS)
        if any(cells):
            rows.append(Row(line, cells[:MAX_COLUMNS], gap))
        gap = not any(cells)
    return rows


def _fit(text: str, separator: str) -> tuple[int, bool, int]:
    """How well a separator reads the start: by the headings that it finds, then the rows that it parts."""
    start = islice(_split(text, separator), _SAMPLE)
    rows = rows_of((0, cells[:MAX_COLUMNS]) for _, cells in start)
    header = find_header(rows)
    headings = 0 if header is None else strength(rows[header])
    parted = sum(len(row.cells) > 1 for row in rows)
    most = parted * 2 > len(rows)
    return headings if headings > 1 else 0, most, 0 if most else parted


def _is_aligned(text: str, separator: str) -> bool:
    """Whether the columns are lined up with spaces, as in a list copied from a PDF."""
    lines = [line.strip() for line in text.split("\n")[:_SAMPLE] if line.strip()]
    wide = sum(len(_WIDE_SPACE.findall(line)) > 1 and separator not in line for line in lines)
    headed = _fit(_WIDE_SPACE.sub("\t", "\n".join(lines)), "\t")[0] > _fit(text, separator)[0]
    return headed or (wide * 2 > len(lines) and not re.search(r" (y|and|[&/+]) ", text))


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Not the csv module, which lets one stray quote swallow the lines after it."""
    ends = re.escape(separator) + r"\n"
    pad = "" if separator == " " else " *+"
    field = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}|([^{ends}]*+))([{ends}]|\Z)')
    line = start = 1
    cells: list[str] = []
    for found in field.finditer(text):
        quoted, plain, end = found.groups()
        cells.append(plain if quoted is None else quoted.replace('""', '"'))
        line += found[0].count("\n")
        if end != separator:
            yield start, cells
            start, cells = line, []
        if not end:
            return
