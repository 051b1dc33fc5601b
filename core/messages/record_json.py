"""The match record as JSON, alone or in a collection."""

from __future__ import annotations

from collections.abc import Iterable

from core import codec
from core.errors import N_
from core.match.record import Pair, Record
from core.messages.fields import Field, open_format
from core.text import json_text

FORMAT = "bones-match"
COLLECTION_FORMAT = "bones-matches"
VERSION = 1
MAX_RECORD_BYTES = 5 * json_text.MEGABYTE
MAX_COLLECTION_BYTES = 64 * json_text.MEGABYTE
MAX_TEXT = 200


def read_record(value: object) -> Record:
    """A record whose every event is legal, or a Refusal."""
    return codec.read(Record, value)


def write_record(record: Record) -> dict[str, object]:
    written: dict[str, object] = codec.write(record)
    return written


def read_pair(field: Field) -> Pair:
    players = [_name(item) for item in field["players"].items()] if field["players"].given else []
    if len(players) > 2:
        field["players"].refuse(N_("a list of {0}"), 2)
    first, second, *_ = *players, "", ""
    return Pair((first, second), _name(field["name"]))


def write_pair(pair: Pair) -> dict[str, object]:
    return {"name": pair.name, "players": list(pair.players)}


def loads(text: str) -> Record:
    return read_record(json_text.parse(text))


def dumps(record: Record) -> str:
    return json_text.write(write_record(record))


def dump_collection(records: Iterable[Record], **club: object) -> str:
    """`club` has its players and seasons."""
    matches = [write_record(record) for record in records]
    return json_text.write({"format": COLLECTION_FORMAT, "version": VERSION, **club, "matches": matches})


def matches_in_file(data: bytes, collection_limit: int = MAX_COLLECTION_BYTES) -> list[object]:
    """Each match in a file, still unread, so that one bad match needn't hide the others."""
    return [item.value for item in open_collection(data, collection_limit)["matches"].items()]


def open_collection(data: bytes, collection_limit: int = MAX_COLLECTION_BYTES) -> Field:
    """A lone match is taken as a collection of one."""
    json_text.check_size(len(data), collection_limit)
    value = json_text.parse(json_text.decode(data))
    if isinstance(value, dict) and value.get("format") == COLLECTION_FORMAT:
        return open_format(value, COLLECTION_FORMAT, VERSION)
    json_text.check_size(len(data), MAX_RECORD_BYTES)
    return Field({"matches": [value]})


def _name(field: Field) -> str:
    return field.text(MAX_TEXT) if field.given else ""
