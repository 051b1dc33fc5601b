"""Lines that aren't teams: totals, notes and comments."""

from __future__ import annotations

import re

from core.errors import N_
from core.formats.fields import Phrase
from core.roster.cells import excerpt, fold, is_name
from core.roster.model import Row

_COUNTED = r"(teams|players|pairs|rows|paid|equipos|parejas|jugadores|pagado|inscritos)"
_TOTAL = re.compile(
    rf"((grand |sub)?total(s|es)?|count|sum|suma)( (de |of )?{_COUNTED}| general)?[\W\d]*+{_COUNTED}?\W*"
    rf"|\W*\d+ {_COUNTED}( in total| en total)?\W*|{_COUNTED}[\W\d]*"
)
_NOTE = re.compile(r"#(?!\d)|//|(notes?|notas?|source|fuente|updated|actualizado) ?:", re.IGNORECASE)


def is_total(row: Row) -> bool:
    names = [cell for cell in row.cells if is_name(cell)]
    return bool(names) and all(_TOTAL.fullmatch(fold(name)) for name in names)


def is_note(row: Row) -> bool:
    first = row.filled[0]
    return bool(_NOTE.match(first)) and (len(row.filled) == 1 or first.startswith(("# ", "// ")))


def left_out(row: Row) -> Phrase:
    text = excerpt(", ".join(row.filled))
    return Phrase(N_("Line {0} was left out, since it doesn't look like a team: “{1}”."), (row.line, text))
