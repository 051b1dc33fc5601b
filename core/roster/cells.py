"""One cell's text: split off, tidied, and told apart as a name, two names, or something else."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from core.match.names import visible
from core.roster import words
from core.text.direction import tidy_name

# Rarest in names first: that order settles a tie.
SEPARATORS = "\t;|,"
JOINER = r"(?:[&/+]| (?i:and|y|with|con|e(?= h?[ií])) )"
STRUCK = re.compile(r"~+([^~]+)~+")
_LONGEST_CELL = 500
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_WRAPPED = re.compile(r'="([^"]*)"|"([^"]*)"|“([^“”]*)”|«([^«»]*)»|\'([^\']*)\'|\*+([^*]+)\*+|_([^_]+)_')
_PLACEHOLDER = re.compile(r"[-–—?_.]+|#?n/a|tb[ad]|null|none|por definir", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"[^@ ]+@[^@ ]+\.\w+|https?://\S+|\d[\d\W]*(t[\d\W]+)?([ap]\.? ?m\.?|z|usd|eur)?( [a-z]{3}[-+\d:]*)?"
    r"|true|false|yes|no|s[ií]|[xyn]|ok|verdadero|falso|(un|not )?paid|(no )?pagado|pendiente|cash|efectivo",
    re.IGNORECASE,
)
_SUFFIX = rf" (?i:jr|sr|ii|iii|iv|hijo|padre|esq|md|phd)\b\.?(?={JOINER}| ?(?![ \w.]))"
_CONTACT = re.compile(
    r"(?:\b(?:tel|tlf|cel|cell|ph|phone|whatsapp)\W{1,3})?(?<!\d)(?!20\d\d\W20\d\d\b(?!\W\d))"
    r"\+?(?:\((?=\d{1,4}\)))?\d(?:[-\u2010-\u2013 ./()]{0,3}\d){6,}|\b[\w.+-]+@[\w-]+\.[\w.]+",
    re.IGNORECASE,
)
_SET_APART = re.compile(rf"[(\[]([^()\[\]]*)[)\]]| [-–—] ([^-–—&]*)$|([{words.TICKS}❌⏳])\ufe0f?|([$€]\d+)$")
_KNOWN_REMARKS = (words.ABOUT_THE_FEE, words.STATUS, words.OUT)


def split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and cells. Not the csv module, which lets a stray quote swallow the lines after it."""
    ends = re.escape(separator) + r"\n"
    pad = "" if separator == " " else " *+"
    field = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}|((?:[^{ends}]++|,(?={_SUFFIX}))*+))([{ends}]|\Z)')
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


def clean(value: object) -> str:
    """Text with its spaces evened out. Line breaks stay, since they can part two players."""
    number = int(value) if isinstance(value, float) and value.is_integer() else value
    if not (text := "" if value is None else str(number).strip()[:_LONGEST_CELL]):
        return ""
    # Another program's mistake, saved into the list: "JosÃ©".
    if "Ã" in text:
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    text = unicodedata.normalize("NFC", _COLOUR.sub("", text))
    text = "\n".join(filter(None, map(tidy_name, text.splitlines())))
    if wrapped := _WRAPPED.fullmatch(text):
        text = "".join(wrapped.groups("")).strip()
    return "" if _PLACEHOLDER.fullmatch(text) else visible(text)


def fold(text: str) -> str:
    """Without case or accents, so that "PEÑA" is "Pena"."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(char for char in letters if not unicodedata.combining(char))


def is_name(cell: str) -> bool:
    """False for numbers, dates, phones, addresses and ticks."""
    return any(char.isalpha() for char in cell) and not _NOT_A_NAME.fullmatch(cell)


def take_apart(cell: str) -> tuple[str, list[str], list[str]]:
    """The names, the remarks, and the phone numbers and email addresses."""
    contacts, text = _CONTACT.findall(cell), _CONTACT.sub("", cell)
    remarks = [found[0] for found in STRUCK.finditer(text)]
    text = STRUCK.sub("", text)
    for found in _SET_APART.finditer(text):
        said = "".join(found.groups("")).strip()
        is_known = any(pattern.search(fold(said)) for pattern in _KNOWN_REMARKS)
        # Other words in brackets are a nickname or a place, if they have capitals.
        is_aside = found.start() > 0 and said.islower() and len(members(said)) < 2
        if is_known or is_aside or found[3] or found[4] or not said:
            text = text.replace(found[0], "", 1)
            remarks += [said] * bool(said)
    return text if text == cell else re.sub(" +", " ", text).strip(" ,;:/-–—"), remarks, contacts


def members(cell: str, *, commas: bool = True) -> tuple[str, ...]:
    """The names in a cell. A sign outranks a word or a comma, which can be part of a name."""
    parts = re.split(r"\bw/|[&/+;|\n]", cell)
    if len(parts) == 1:
        parts = re.split(JOINER, cell)
        if commas and not (len(parts) == 2 and all("," in part for part in parts)):
            parts = re.split(f"{JOINER}|,(?!{_SUFFIX})", cell)
    return tuple(name for part in parts if (name := clean(part.strip(" ,"))))


def excerpt(text: str) -> str:
    line = text.replace("\n", " ")
    return line if len(line) <= 40 else line[:39] + "…"
