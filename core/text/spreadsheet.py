"""CSV that opens safely in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from core.text.direction import without_direction_marks

# A spreadsheet that parts cells at another separator than ours can start one in the middle of a name.
_FORMULA_START = re.compile(r'(?:^|(?<=[,;\t\r\n]))(?=[\s"]*+[-=+@\uff0d\uff1d\uff0b\uff20])|^(?=[\t\r])')


def write_csv(rows: Iterable[Sequence[str | int | None]], separator: str = ",") -> bytes:
    """UTF-8 with the byte-order mark that Excel needs to keep accents.

    Excel ignores that mark after a `sep=` line, so the caller chooses the separator.
    """
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return _FORMULA_START.sub("'", without_direction_marks(cell))
