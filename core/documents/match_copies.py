"""How an imported match relates to the one already stored under its id."""

from __future__ import annotations

import hashlib
import re
from dataclasses import replace
from enum import Enum, auto

from core import codec
from core.match.events import Adjust, End
from core.match.record import Record
from core.text.direction import without_direction_marks

# An id names a file and a route, and some file systems ignore letter case.
_PLAIN_ID = re.compile(r"[a-z0-9_-]{1,64}")


class Relation(Enum):
    KNOWN = auto()
    """The stored match holds all of it."""
    FURTHER = auto()
    """It carries the stored match on."""
    DIFFERENT = auto()
    """One of the two was corrected, or each went its own way."""


def relation(stored: Record, incoming: Record) -> Relation:
    stored, incoming = with_plain_names(stored), with_plain_names(incoming)
    shared = min(len(stored.events), len(incoming.events))
    same_table = stored.rules == incoming.rules and stored.teams == incoming.teams
    if not same_table or stored.events[:shared] != incoming.events[:shared]:
        return Relation.DIFFERENT
    return Relation.FURTHER if len(incoming.events) > shared else Relation.KNOWN


def says_all_of(record: Record, other: Record) -> bool:
    """It carries the other on, or has the games behind the other's bare final score."""
    if relation(record, other) is Relation.KNOWN:
        return True
    ours, theirs = (
        (with_plain_names(one).teams, one.match.totals, one.match.winner) for one in (record, other)
    )
    return ours == theirs and is_bare_score(other)


def is_bare_score(record: Record) -> bool:
    return all(isinstance(event, Adjust | End) for event in record.events)


def with_plain_id(record: Record) -> Record:
    """Another program's record gets an id that is the same each time it is imported."""
    if _PLAIN_ID.fullmatch(record.id):
        return record
    return replace(record, id=_digest(record.id or codec.dumps(record)))


def with_plain_names(record: Record) -> Record:
    """Without direction overrides."""
    return record.renamed(without_direction_marks)


def as_copy(record: Record) -> Record:
    """The record under an id of its own, to stand beside a different version of itself."""
    return replace(record, id=_digest(codec.dumps(record)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
