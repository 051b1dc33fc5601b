"""From a file's bytes to JSON, within stated limits."""

from __future__ import annotations

import codecs
import json
import re
from itertools import islice

from core import errors

MEGABYTE = 1_000_000
MAX_DEPTH = 32

# The closing quote is optional so that a cut-off string is scanned once, not once per quote.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[][{}]")
_WRITER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_QUOTER = json.JSONEncoder(default=str, ensure_ascii=False)
_UNFINISHED_WORD = re.compile(r"-|t(ru?)?|f(a(ls?)?)?|n(ul?)?|\.|[eE][-+]?")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise errors.FileTooLarge(megabytes=limit // MEGABYTE)


def decode(data: bytes) -> str:
    """Text from UTF-8, 16 or 32, with or without a byte-order mark."""
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))()
    try:
        # Not final: a file cut in the middle of a character is reported as cut short, later.
        return decoder.decode(data)
    except UnicodeError:
        raise errors.NotText from None


def parse(text: str) -> object:
    # Pasted text can still carry the byte-order mark of the file that it came from.
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise errors.EmptyFile
    _check_depth(text)
    try:
        return _READER.decode(text)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        stops_early = not rest or _UNFINISHED_WORD.fullmatch(rest) or _ends_in_string(error)
        if stops_early and text.lstrip()[0] in "{[" and error.msg != "Extra data":
            raise errors.CutShort(line=error.lineno) from None
        raise errors.NotJson(line=error.lineno, column=error.colno) from None
    except ValueError:
        raise errors.NumberTooLong from None
    except MemoryError:
        # Tiny values take some 20 times their length.
        raise errors.OutOfMemory from None


def write(value: object) -> str:
    return _WRITER.encode(value)


def shown(value: object) -> str:
    """A value as a message may quote it: one short line of printable characters."""
    start = "".join(islice(_QUOTER.iterencode(value), 41))[:41]
    text = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in start)
    return text if len(text) <= 40 else text[:39] + "…"


def _ends_in_string(error: json.JSONDecodeError) -> bool:
    in_escape = error.msg.startswith("Invalid \\uXXXX") and len(error.doc) - error.pos <= 5
    return in_escape or error.msg.startswith("Unterminated string")


def _check_depth(text: str) -> None:
    """Checked before parsing, since a browser's Python dies outright on a deep stack."""
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for bracket in _BRACKET.finditer(_STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise errors.NestedTooDeep(most=MAX_DEPTH)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        # By repr, since Python holds 1 and true equal.
        if key in found and repr(found[key]) != repr(value):
            raise errors.KeyRepeated(key=shown(key))
        found[key] = value
    return found


_READER = json.JSONDecoder(object_pairs_hook=_without_repeats)
