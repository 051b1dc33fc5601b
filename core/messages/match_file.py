"""A file of matches: one record, or a collection, which a backup also is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from core import codec
from core.codec.marks import json_object
from core.match.record import Record
from core.text import json_text

COLLECTION_FORMAT = "bones-matches"
VERSION = 1
MAX_RECORD_BYTES = 5 * json_text.MEGABYTE
MAX_COLLECTION_BYTES = 64 * json_text.MEGABYTE


@json_object(format=COLLECTION_FORMAT, version=VERSION)
@dataclass(frozen=True)
class Collection:
    matches: list[object]
    """Still unread, so that one bad match needn't hide the others."""


def dump_collection(records: Iterable[Record], **parts: object) -> str:
    """`parts` are a backup's other keys."""
    matches = [codec.write(record) for record in records]
    return json_text.write({"format": COLLECTION_FORMAT, "version": VERSION, **parts, "matches": matches})


def matches_in_file(data: bytes, collection_limit: int = MAX_COLLECTION_BYTES) -> list[object]:
    return list(open_collection(data, collection_limit)["matches"])


def open_collection(data: bytes, collection_limit: int = MAX_COLLECTION_BYTES) -> dict[str, Any]:
    """A `Collection` as it came, with any other keys. A lone match is taken as a collection of one."""
    json_text.check_size(len(data), collection_limit)
    value = json_text.parse(json_text.decode(data))
    if isinstance(value, dict) and value.get("format") == COLLECTION_FORMAT:
        codec.read(Collection, value)
        return value
    json_text.check_size(len(data), MAX_RECORD_BYTES)
    return {"matches": [value]}
