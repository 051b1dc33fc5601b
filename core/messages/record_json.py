"""The match record as JSON, alone or in a collection."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

from core import errors
from core.errors import N_
from core.match.fair_deal import check_record
from core.match.record import Pair, Record, Seating
from core.match.seats import per_seat, per_team
from core.messages.events_json import read_event, write_event
from core.messages.fields import Field, open_format
from core.messages.proof_json import read_proof, write_proof
from core.messages.rules_json import read_rules, write_rules
from core.text import json_text

FORMAT = "bones-match"
COLLECTION_FORMAT = "bones-matches"
VERSION = 1
MAX_RECORD_BYTES = 5 * json_text.MEGABYTE
MAX_COLLECTION_BYTES = 64 * json_text.MEGABYTE
MAX_EVENTS = 20_000
MAX_TEXT = 200


def read_record(value: object) -> Record:
    """A record whose every event is legal, or a Refusal."""
    top = open_format(value, FORMAT, VERSION)
    rules = read_rules(top["rules"])
    teams = top["teams"].items(2)
    listed = top["events"].value
    if isinstance(listed, list) and len(listed) > MAX_EVENTS:
        raise errors.TooManyEvents(most=MAX_EVENTS)
    events = []
    for index, item in enumerate(top["events"].items()):
        try:
            events.append(read_event(item))
        except errors.Refusal as refusal:
            refusal.event = index
            raise
    pairs = per_team(lambda team: read_pair(teams[team]))
    seating = _read_seating(top["seating"])
    proof = read_proof(top["deal_proof"]) if top["deal_proof"].given else None
    record = Record(rules, pairs, tuple(events), _label(top["id"]), _time(top["started"]), seating, proof)
    _ = record.match
    if proof is not None:
        check_record(rules, events, proof)
    return record


def write_record(record: Record) -> dict[str, object]:
    labels = {"id": record.id, "started": record.started}
    return {
        "format": FORMAT,
        "version": VERSION,
        **{key: value for key, value in labels.items() if value},
        "rules": write_rules(record.rules),
        "teams": [write_pair(pair) for pair in record.teams],
        **({"seating": _write_seating(record.seating)} if record.seating else {}),
        **({"deal_proof": write_proof(record.proof)} if record.proof else {}),
        "events": [write_event(event) for event in record.events],
    }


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


def _read_seating(field: Field) -> Seating | None:
    """It doesn't touch the score, so without a readable one each seat is a person."""
    try:
        bots = field["bots"].items(4)
        return Seating(
            per_seat(lambda seat: bots[seat].text(MAX_TEXT) if bots[seat].given else None),
            frozenset(item.seat() for item in field["ready"].items()),
            field["deferred"].seat() if field["deferred"].given else None,
            field["replayed"].number() if field["replayed"].given else 0,
        )
    except errors.Refusal:
        return None


def _write_seating(seating: Seating) -> dict[str, object]:
    written = {"bots": list(seating.bots), "ready": sorted(seating.ready), "deferred": seating.deferred}
    return {**written, "replayed": seating.replayed} if seating.replayed else {**written}


def _name(field: Field) -> str:
    return field.text(MAX_TEXT) if field.given else ""


def _label(field: Field) -> str:
    """`id` and `started` don't touch the score, so an odd one is dropped rather than refused."""
    value = field.value
    return value if isinstance(value, str) and len(value) <= MAX_TEXT and value.isprintable() else ""


def _time(field: Field) -> str:
    text = _label(field)
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return ""
    return text
