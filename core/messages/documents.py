"""A club's documents: a version, the bodies of each kind, and what carries versions."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, ClassVar, TypeAlias

from core.club.seasons import Start
from core.codec.marks import ALWAYS, LENIENT, OMIT_DEFAULT, REQUIRED, Check, Longest, json_object
from core.codec.shapes import as_object, misfit
from core.errors import N_
from core.match.record import Pair
from core.match.rules import Rules
from core.match.summary import Summary
from core.text.json_text import MEGABYTE

MOST_VERSIONS_OF_A_KEY = 1000
_KEY = re.compile(r"[a-z_]{1,20}/[\w.:/-]{1,128}", re.ASCII)
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False, ensure_ascii=False)


def _check_key(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise misfit(key, N_('a key such as "match/4f2a"'))
    return key


def _check_label(label: str) -> str:
    if not (label and label.isprintable()):
        raise misfit(label, N_("a random string"))
    return label


Label: TypeAlias = Annotated[str, Longest(128), Check(_check_label, {"minLength": 1})]
Sides: TypeAlias = tuple[tuple[tuple[str, ...], int], ...]
"""For each team of a match, the ids of its names, and its total."""


@dataclass(frozen=True, slots=True)
class Body:
    """A JSON object in one spelling, so that equal bodies are equal texts. It stays unread until needed."""

    text: str

    @staticmethod
    def from_json(value: object) -> Body:
        try:
            text = _CANONICAL.encode(as_object(value))
            text.encode()
        except ValueError:  # NaN, or half a surrogate pair: neither can be stored.
            raise misfit(value, N_("an object")) from None
        return Body(text)

    def to_json(self) -> object:
        return json.loads(self.text)


class Migrated(StrEnum):
    """Where a version was kept before clubs had versions. The strongest comes first."""

    SERVER_CORRECTED = "server_corrected"
    SERVER = "server"
    UNSENT_CORRECTION = "unsent_correction"
    ACCEPTED = "accepted"
    """On a phone, whose server had answered for it."""


@json_object(omit_defaults=True)
@dataclass(frozen=True, slots=True)
class Version:
    key: Annotated[str, Check(_check_key, {"pattern": f"^{_KEY.pattern}$"})]
    revision: Label
    replaces: Annotated[
        tuple[Annotated[str, Longest(300)], ...], Longest(2 * MOST_VERSIONS_OF_A_KEY), ALWAYS
    ] = ()
    """Each revision of this key that its author had seen, and those of a twin as `KEY@REVISION`."""
    body: Annotated[Body | None, REQUIRED, ALWAYS] = None
    """None for a removal."""
    device: str = ""
    keeper: bool | None = None
    """It is a keeper's change. Only a request may leave that open, for the server to tell by the token."""
    erases: bool = False
    blanked: Annotated[int, range(10**6)] = 0
    """How many names of people who were forgotten have been taken out of its body."""
    migrated: Migrated | None = None
    summary: Annotated[Summary | None, LENIENT] = field(default=None, compare=False)
    """A cache of what a match's body comes to. It is believed only from the club's server."""

    @property
    def kind(self) -> str:
        return self.key.partition("/")[0]

    @property
    def id(self) -> str:
        return self.key.partition("/")[2]

    @property
    def adds(self) -> bool:
        """False if it only takes something away."""
        return self.body is not None and not self.erases


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class PlayerName:
    name: str
    same_as: str = ""
    """The name that this one was changed to, or merged into."""
    listed: bool = True


@dataclass(frozen=True)
class Season:
    start: Start


@dataclass(frozen=True)
class Parting:
    """Matches that look like twins, and aren't."""

    matches: Annotated[tuple[str, ...], Longest(100)]


@dataclass(frozen=True)
class Trace:
    """What is left of a match that was erased: enough to know a twin that comes later, and no name."""

    match: str
    marks: Annotated[tuple[tuple[int, Sides], ...], Longest(2 * MOST_VERSIONS_OF_A_KEY)]
    """For each version, when it began, and its sides."""


@dataclass(frozen=True)
class Forgotten:
    """Someone whose names leave all that is dated `before`. Whoever has such a name afterwards is another."""

    names: Annotated[frozenset[str], Longest(1000)]
    """Their ids."""
    before: Start
    later: Annotated[frozenset[str], Longest(10_000)] = frozenset()
    """The keys that had one of the names already, though some wrong clock had dated them later."""


@dataclass(frozen=True)
class NamedRules:
    name: str
    rules: Rules


@dataclass(frozen=True)
class Finisher:
    place: int
    team: Pair
    won: int = 0
    lost: int = 0


@dataclass(frozen=True)
class TournamentResults:
    name: str
    finished: str
    """ISO 8601."""
    finishers: Annotated[tuple[Finisher, ...], Longest(1000)]


@dataclass(frozen=True)
class SentDocuments:
    MAX_BYTES: ClassVar[int] = 5 * MEGABYTE
    documents: tuple[Version, ...]


@dataclass(frozen=True)
class Stored:
    stored: int
    """How many of them were new."""


@dataclass(frozen=True)
class Page:
    documents: tuple[Version, ...]
    cursor: str


@json_object(format="bones-club")
@dataclass(frozen=True)
class Parcel:
    """What a link or a file holds."""

    club: Label
    name: str
    documents: tuple[Version, ...]
    matches: int = 0
    """How many the sender had in all, by which a link's reader sees that it lacks older ones."""
    hands_on: Annotated[bool, OMIT_DEFAULT] = False
    """Its sender keeps a club that has no server, and offers it to the reader."""
