"""A device's copy of its club, from what it stored while phones only uploaded."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from core import codec
from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.codec.marks import Longest
from core.documents import kinds
from core.documents.device.copy import Copy, Held
from core.documents.device.membership import Membership
from core.documents.match_copies import with_plain_id, with_plain_names
from core.documents.migrating import club_id, merges_and_seasons, migrated
from core.documents.versions import digest as hashed
from core.errors import Refusal
from core.match.fair_deal import digest
from core.match.record import Record
from core.match.summary import summarise
from core.messages.documents import Migrated, Version

OLD_CLUB, OLD_OFFERS = "shared/club", "offer/"
"""The keys to delete, once the copy and then its membership are stored."""


@dataclass(frozen=True)
class OldClub:
    server: Annotated[str, Longest(2000)]
    code: str
    token: str
    sender: str
    name: str = ""
    since: float = 0
    is_keeper: bool = False
    sent_settings: str = ""


@dataclass(frozen=True)
class OldOffer:
    digest: str
    version: int = 0
    answered: bool = False
    refusal: Annotated[str, Longest(10_000)] = ""


def upgraded(
    stored: Mapping[str, str],
    players: Players,
    seasons: Sequence[int],
    random_id: Callable[[], str],
    now: Callable[[], float],
) -> Copy:
    """`stored` has `shared/club`, each `offer/ID` and each `match/ID`. Doing it twice gives the same."""
    old = codec.loads(OldClub, stored[OLD_CLUB])
    # As the server hashed it.
    device = digest(json.dumps([old.sender]))
    membership = Membership(club_id(old.code), old.name, device, hashed(old.sender, old.token), old.is_keeper)
    tokens = {"key": old.token} if old.is_keeper else {"invitation": old.token}
    copy = Copy(replace(membership, server=old.server, code=old.code, **tokens), random_id, now)  # type: ignore[arg-type]
    versions = []
    for key, text in stored.items():
        if key.startswith("match/"):
            # One that is damaged, or that no club would take, stays this device's own.
            with suppress(Refusal):
                versions += _match(key.removeprefix("match/"), text, stored, old, device)
    if old.is_keeper:
        renamed = Players(tuple(player for player in players.all if player.known_as))
        settings = json.dumps({"players": codec.write(renamed), "seasons": sorted(seasons)})
        was_sent = digest(settings) == old.sent_settings
        source = Migrated.ACCEPTED if was_sent else Migrated.UNSENT_CORRECTION
        versions += merges_and_seasons(players, seasons, source)
    copy.put(Held(version, copy.arrival(version, is_first_fill=True)) for version in versions)
    return copy


def _match(match_id: str, text: str, stored: Mapping[str, str], old: OldClub, device: str) -> list[Version]:
    record = replace(codec.loads(Record, text), id=match_id)
    source = None
    if offer_text := stored.get(OLD_OFFERS + match_id):
        offer = codec.loads(OldOffer, offer_text)
        is_offered = offer.digest == digest(text)
        # A refusal is no acceptance: an updated server refused the old app's every match.
        if is_offered and offer.answered and not offer.refusal:
            source = Migrated.ACCEPTED
        elif offer.version or not is_offered:
            source = Migrated.UNSENT_CORRECTION
    elif not _was_due(record, old):
        return []
    record = with_plain_names(with_plain_id(record.without_game_in_hand()))
    return [kinds.checked(migrated(kinds.match_key(record.id), kinds.body_of(record), source, device))]


def _was_due(record: Record, old: OldClub) -> bool:
    has_names = any(is_named(name) for pair in record.teams for name in (pair.name, *pair.players))
    return has_names and record.match.winner is not None and began_at(summarise(record)) >= old.since
