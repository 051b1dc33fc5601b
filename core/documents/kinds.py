"""The kinds of document: each one's key and body, and who may write it. A new kind is a line of `KINDS`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from core import codec
from core.club.players import is_named
from core.documents import errors
from core.documents.match_copies import with_plain_names
from core.documents.versions import digest
from core.match.names import check_visible, fold
from core.match.record import Record
from core.match.summary import summarise
from core.messages.documents import (
    Body,
    Forgotten,
    NamedRules,
    Parting,
    PlayerName,
    Season,
    TournamentResults,
    Trace,
    Version,
)
from core.messages.evenings import Step
from core.text.direction import tidy_name
from core.text.json_text import shown

T = TypeVar("T")
MATCH, PLAYER, SEASON, PARTING, TRACE = "match", "player", "season", "parting", "trace"
RULES, TOURNAMENT, STEP, FORGOTTEN = "rules", "tournament", "step", "forgotten"
MAX_BODY_BYTES = 200_000


@lru_cache(maxsize=4096)
def name_id(name: str) -> str:
    """The same on each phone that types the name. A hash, so that no key keeps a name that is erased.

    >>> name_id("José") == name_id(" jose")
    True
    """
    return digest(fold(name))[:16]


@dataclass(frozen=True)
class Kind:
    body: type
    keepers_only: bool = False
    id_of: Callable[[Any], str] | None = None
    """Where the id follows from the body."""


KINDS = {
    MATCH: Kind(Record),
    PLAYER: Kind(PlayerName, id_of=lambda player: name_id(player.name)),
    SEASON: Kind(Season, keepers_only=True, id_of=lambda season: str(season.start)),
    PARTING: Kind(Parting, keepers_only=True, id_of=lambda parting: digest(*sorted(parting.matches))),
    TRACE: Kind(Trace, keepers_only=True, id_of=lambda trace: digest(codec.dumps(trace))),
    FORGOTTEN: Kind(Forgotten, keepers_only=True, id_of=lambda someone: digest(codec.dumps(someone))),
    RULES: Kind(NamedRules, id_of=lambda saved: name_id(saved.name)),
    TOURNAMENT: Kind(TournamentResults),
    STEP: Kind(Step),
}


def key_of(value: object) -> str:
    """For a body from which its id follows."""
    return next(
        f"{name}/{kind.id_of(value)}"
        for name, kind in KINDS.items()
        if kind.id_of and isinstance(value, kind.body)
    )


def match_key(match_id: str) -> str:
    return f"{MATCH}/{match_id}"


def body_of(value: object) -> Body:
    return Body.from_json(codec.write(value))


def read_body(kind: type[T], version: Version) -> T:
    return codec.read(kind, version.body and version.body.to_json(), "body")


def record_of(version: Version) -> Record:
    """Its key says which match it is, whatever id is in the body."""
    record = read_body(Record, version)
    plain = replace(with_plain_names(record), id=version.id)
    plain.__dict__["match"] = record.match
    return plain


def needs_keeper(version: Version) -> bool:
    """Any member writes matches and new players. Removals, merges, renames and seasons are the keeper's."""
    if version.body is None or KINDS[version.kind].keepers_only:
        return True
    if version.kind != PLAYER:
        return False
    player = read_body(PlayerName, version)
    return bool(version.replaces) or player != PlayerName(player.name)


def checked(version: Version) -> Version:
    """A version from anywhere but the club's server, fit to be merged; or a Refusal."""
    if (kind := KINDS.get(version.kind)) is None:
        raise errors.UnknownDocument(key=shown(version.key))
    can_erase = version.body is None or version.kind == FORGOTTEN
    version = replace(version, summary=None, erases=version.erases and can_erase)
    if version.body and len(version.body.text.encode()) > MAX_BODY_BYTES:
        raise errors.DocumentTooLarge(key=shown(version.key), kilobytes=MAX_BODY_BYTES // 1000)
    if version.body and version.kind == MATCH:
        version = _checked_match(version)
    elif version.body:
        value: object = read_body(kind.body, version)
        if (kind.id_of and kind.id_of(value) != version.id) or not _has_fit_names(value):
            raise errors.MisfiledDocument(key=shown(version.key))
    return replace(version, keeper=bool(version.keeper) or needs_keeper(version))


def _checked_match(version: Version) -> Version:
    record = record_of(version)
    if record.has_bots:
        raise errors.MatchWithBots
    check_visible(*record.names)
    # No carrier may spread hands that are still in play.
    if (shareable := record.without_game_in_hand()) is not record:
        version = replace(version, body=body_of(shareable))
    return replace(version, summary=summarise(shareable))


def _has_fit_names(value: object) -> bool:
    if not isinstance(value, PlayerName):
        return True
    return all(
        is_named(name) and name == tidy_name(name) for name in (value.name, value.same_as or value.name)
    )
