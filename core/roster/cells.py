"""One cell's text: tidied, and told apart as a name, two names, or something else."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress

from core.names import visible

_LONGEST_CELL = 500
# Joiners stay inside a cell, since emoji and some scripts need them.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*[A-Za-z]"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
    r"|(?<![^\x00-\u024f])[\u200c\u200d]"
)
_WRAPPED = re.compile(r'="([^"]*)"|"([^"]*)"|“([^“”]*)”|«([^«»]*)»|\'([^\']*)\'|\*+([^*]+)\*+')
_PLACEHOLDER = re.compile(r"[-–—?_.]+|#?n/a|tb[ad]|null|none|por definir|pendiente", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"[^@ ]+@[^@ ]+\.\w+|https?://\S+|\d[\d\W]*(t[\d\W]+)?([ap]\.? ?m\.?|z|usd|eur)?( [a-z]{3}[-+\d:]*)?"
    r"|true|false|yes|no|s[ií]|[xyn]|ok|verdadero|falso|(un|not )?paid|(no )?pagado|cash|efectivo",
    re.IGNORECASE,
)
_MARKER = re.compile(
    r"(?:[#(]?\d{1,3}(?:\ufe0f?\u20e3|[º°]|\.-|\.(?!\d)|[):]| ?[-–—](?!\d))"
    r"|[-–—*+>] |[•·▪◦●‣✅✔☑➡👉🔹])"
    r"\ufe0f? ?"
)
_SIGNS = re.compile(r"[&/+;|\n]")
_WORDS = r" (?:and|y|with|con|e(?= h?[ií])) "


def clean(value: object) -> str:
    """Text with its spaces evened out. Line breaks stay, since they can part two players."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value).strip()[:_LONGEST_CELL]
    if not text:
        return ""
    # UTF-8 that another program read as Windows-1252 and saved again: "JosÃ©".
    if "Ã" in text:
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
    if wrapped := _WRAPPED.fullmatch(text):
        text = "".join(wrapped.groups("")).strip()
    return "" if _PLACEHOLDER.fullmatch(text) else visible(text)


def fold(text: str) -> str:
    """
    >>> fold("PEÑA") == fold("Pena")
    True
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(char for char in letters if not unicodedata.combining(char))


def is_name(cell: str) -> bool:
    """False for numbers, dates, phones, addresses and ticks."""
    return any(char.isalpha() for char in cell) and not _NOT_A_NAME.fullmatch(cell)


def unmarked(cell: str) -> str:
    """
    >>> unmarked("3 - Ana"), unmarked("• Ana"), unmarked("3 Amigos")
    ('Ana', 'Ana', '3 Amigos')
    """
    return cell[marker.end() :] if (marker := _MARKER.match(cell)) else cell


def members(cell: str, *, commas: bool = True) -> tuple[str, ...]:
    """The names in a cell. A sign outranks a word or a comma, which can be part of a name.

    >>> members("Ortega y Gasset & Ruiz, Ana")
    ('Ortega y Gasset', 'Ruiz, Ana')
    """
    if _SIGNS.search(cell):
        parts = _SIGNS.split(cell)
    else:
        parts = re.split(f"{_WORDS}|," if commas else _WORDS, cell, flags=re.IGNORECASE)
    return tuple(name for part in parts if (name := clean(part.strip(" ,"))))


def excerpt(text: str) -> str:
    line = text.replace("\n", " ")
    return line if len(line) <= 40 else line[:39] + "…"
