"""Step 1: from text, or a spreadsheet's values, to numbered rows of tidy cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from core.roster import refusals
from core.roster.cells import SEPARATORS, clean, split
from core.roster.headings import find_header, heading, is_header, strength
from core.roster.lines import is_typed, rows_of_lines
from core.roster.model import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Row
from core.text.json_text import check_size

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_LINE_END = re.compile(r"\r{0,3}\n|[\r\x85\u2028\u2029]")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?:[^\S\n]?[AaPp]\.?[^\S\n]?[Mm]\.?)?"
# Before a message, with its sender; or on a line of its own, after the sender.
_CHAT_STAMP = re.compile(
    rf"^[\u200e ]*(?:\[[^]\n]{{0,20}}{_TIME}[^]\n]{{0,20}}\]"
    rf"|[\d/.-]{{6,10}}[,;\t ]+{_TIME}(?: [-–]|(?= \w[\w ]*: ))) ([^:\n]{{1,40}}: )?"
    rf"|^([^,\n]{{1,40}}(?:, \[| — |  )[\w/., ]{{0,20}}{_TIME}\]?)$",
    re.MULTILINE,
)
_FENCE = re.compile(r"^(?:```|~~~)\w* *$", re.MULTILINE)
_WIDE_SPACE = re.compile(r"(?<=\S) {2,}")
_SAMPLE = 60


def rows_of_text(text: str) -> list[Row]:
    check_size(len(text), MAX_BYTES)
    # Some programs pad a file's end, or close it with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if _CONTROL.search(text):
        raise refusals.NotAList
    text = _FENCE.sub("", _LINE_END.sub("\n", text).replace("\xa0", " ")).removesuffix("\n")
    # A spreadsheet saves empty rows down to its last formatted cell.
    if (end := text.find("\n", len(text.rstrip(SEPARATORS + " \n")))) >= 0:
        text = text[:end]
    if text.count("\n") >= MAX_ROWS:
        raise refusals.TooManyRows(most=MAX_ROWS)
    # A message with no sender is the chat app's own, and becomes a comment.
    text, stamps = _CHAT_STAMP.subn(lambda stamp: "" if any(stamp.groups()) else "# ", text)
    separator = max(SEPARATORS, key=lambda separator: _fit(text, separator))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    elif _is_aligned(text, separator):
        text, separator = _WIDE_SPACE.sub("\t", text), "\t"
    return _arranged(_rows(split(text, separator)), text.split("\n"), in_chat=stamps > 1)


def rows_of_cells(cells: Sequence[Sequence[object]]) -> list[Row]:
    """A cell may be text, a number, a date or None. Text between tildes is struck out, as in a chat."""
    lines = ["\t".join(map(clean, values)) for values in cells]
    return _arranged(_rows(enumerate(cells, start=1)), lines, in_chat=False)


def _rows(numbered: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    rows: list[Row] = []
    gap = False
    for line, values in numbered:
        cells = tuple(map(clean, values))
        if any(cells[MAX_COLUMNS:]):
            raise refusals.TooManyColumns(line=line, most=MAX_COLUMNS)
        if any(cells):
            rows.append(Row(line, cells[:MAX_COLUMNS], gap))
        gap = not any(cells)
    return rows


def _fit(text: str, separator: str) -> tuple[int, bool, int]:
    """How well a separator reads the start: by the headings that it finds, then the rows that it parts."""
    rows = _rows((0, cells[:MAX_COLUMNS]) for _, cells in islice(split(text, separator), _SAMPLE))
    headings = max(map(strength, rows), default=0)
    parted = sum(len(row.cells) > 1 for row in rows)
    most = parted * 2 > len(rows)
    return headings if headings > 1 else 0, most, 0 if most else parted


def _is_aligned(text: str, separator: str) -> bool:
    """Whether the columns are lined up with spaces, as in a list copied from a PDF."""
    lines = [line.strip() for line in text.split("\n")[:_SAMPLE] if line.strip()]
    wide = sum(len(_WIDE_SPACE.findall(line)) > 1 and separator not in line for line in lines)
    headed = _fit(_WIDE_SPACE.sub("\t", "\n".join(lines)), "\t")[0] > _fit(text, separator)[0]
    return headed or (wide * 2 > len(lines) and not re.search(r" (y|and|[&/+]) ", text))


def _arranged(rows: list[Row], lines: list[str], *, in_chat: bool) -> list[Row]:
    """With the same thing in the same column all the way down."""
    if (top := find_header(rows)) is None:
        alone = all(len(row.filled) == 1 for row in rows)
        typed = [replace(row, cells=(row.filled[0] if alone else lines[row.line - 1],)) for row in rows]
        return rows_of_lines(typed, in_chat=in_chat) if alone or in_chat or is_typed(rows, typed) else rows
    # Where two lists were joined, the second may have the same columns in another order.
    first, order = list(map(heading, rows[top].cells)), []
    for index, row in enumerate(rows[top + 2 :], start=top + 2):
        if is_header(row):
            again = list(map(heading, row.cells))
            is_reordered = again != first and len(set(again)) == len(again) and set(again) == set(first)
            order = list(map(again.index, first)) if is_reordered else []
        elif order:
            rows[index] = replace(row, cells=tuple(row[column] for column in order))
    return rows
