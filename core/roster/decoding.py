"""From a file's bytes to text, whatever program saved it."""

from __future__ import annotations

import codecs
import re

from core.roster import refusals

_OTHER_FORMATS = {
    "PDF": rb"\s*%PDF-",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(hei|mif)",
    "ZIP": rb"PK\x03\x04|PK\x05\x06",
    "gzip": rb"\x1f\x8b",
    "RTF": rb"\{\\rtf",
    "HTML/XML": rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)",
    "JSON": rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"',
}
# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS). The first wins a tie.
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(r"[áéíóúñü]|(?<![a-z])[ÁÉÍÓÚÑ]|(?<=[A-Za-z])’(?=[A-Z]|s\b)|\xa0")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> str:
    _refuse_other_formats(data)
    # Some programs pad a file's end, or close it with Ctrl-Z.
    text = _text(data).rstrip("\x00\x1a")
    if _CONTROL.search(text):
        raise refusals.NotAList
    return text


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"PK\x03\x04") and b"xl/" in data:
        raise refusals.NeedsServer
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusals.OldExcel
    if data.startswith(b"PK\x03\x04"):
        for sign, kind in ((b"opendocument", "OpenDocument"), (b"word/", "Word"), (b".iwa", "Numbers")):
            if sign in data:
                raise refusals.OtherFormat(kind=kind)
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, data[:200], re.DOTALL):
            raise refusals.OtherFormat(kind=kind)


def _text(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeError:
            raise refusals.NotAList from None
    # Line by line, since a list that was put together from two files can have two encodings.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    old = b"".join(line for line in lines if not _is_utf8(line))
    encoding = max(_OLD_ENCODINGS, key=lambda name: len(_LIKELY.findall(old.decode(name, "replace"))))
    return "".join(line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 8 <= len(data):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeError:
        return False
    return True
