"""From a file's bytes to a list's rows, and the files that can't hold a list."""

import re
from dataclasses import replace
from json import detect_encoding

from core.roster import refusals
from core.roster.model import MAX_BYTES, Row
from core.roster.rows import rows_of_text
from core.text.json_text import check_size

_OTHER_FORMATS = {
    "PDF": rb"\s*%PDF-",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(hei|mif)",
    "OpenDocument": rb"PK\x03\x04.*opendocument",
    "Word": rb"PK\x03\x04.*word/",
    "Numbers": rb"PK\x03\x04.*\.iwa",
    "ZIP": rb"PK\x03\x04|PK\x05\x06",
    "gzip": rb"\x1f\x8b",
    "RTF": rb"\{\\rtf",
    "HTML/XML": rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)",
    "JSON": rb'(\xef\xbb\xbf)?\s*+(\[\s*)?\{\s*"',
}


def rows_of_bytes(data: bytes) -> list[Row]:
    """What isn't Unicode is Windows-1252, as Excel saves it. No detector can place a lone accent."""
    _check_file(data)
    try:
        return rows_of_text(data.decode(detect_encoding(data)))
    except UnicodeDecodeError:
        return [replace(row, is_unicode=False) for row in rows_of_text(data.decode("cp1252", "replace"))]


def _check_file(data: bytes) -> None:
    """Refuses by name what is known not to be text."""
    check_size(len(data), MAX_BYTES)
    if data.startswith(b"PK\x03\x04") and b"xl/" in data:
        raise refusals.NeedsServer
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusals.OldExcel
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, data, re.DOTALL):
            raise refusals.OtherFormat(kind=kind)
