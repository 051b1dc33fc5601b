"""Which files can hold a list. Their bytes become text outside the core, by charset-normalizer."""

import re

from core.roster import refusals
from core.roster.model import MAX_BYTES
from core.text.json_text import check_size

# Unicode, then Excel's CSV, CSV (Macintosh) and CSV (MS-DOS). Windows-1254 stands for 1252: it has the
# same English and Spanish letters but no Ž, whose byte is a Mac's é, so a Mac's file can't pass for it.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1254", "mac_roman", "cp850"]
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


def check_file(data: bytes) -> None:
    """Refuses by name what is known not to be text."""
    check_size(len(data), MAX_BYTES)
    if data.startswith(b"PK\x03\x04") and b"xl/" in data:
        raise refusals.NeedsServer
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusals.OldExcel
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, data, re.DOTALL):
            raise refusals.OtherFormat(kind=kind)
