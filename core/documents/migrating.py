"""Versions for what was kept before clubs had them. A phone and a server each make the same ones."""

from __future__ import annotations

from collections.abc import Iterable

from core.club.players import Players, is_named
from core.documents import kinds
from core.documents.edits import player_names
from core.documents.versions import digest
from core.messages.documents import Body, Migrated, Season, Version


def club_id(code: str) -> str:
    """For a club that was given none."""
    return digest("club", code)


def migrated(key: str, body: Body | None, source: Migrated | None, device: str = "keeper") -> Version:
    """Its revision is a hash of its key and body."""
    keeper = body is None or not key.startswith(f"{kinds.MATCH}/")
    return Version(key, digest(key, body.text if body else ""), (), body, device, keeper, migrated=source)


def merges_and_seasons(players: Players, seasons: Iterable[int], source: Migrated) -> list[Version]:
    """The keeper's. Players with one name were never the club's business, and are known by their matches."""
    renamed = Players(tuple(player for player in players.all if player.known_as and is_named(player.name)))
    names = (name for name in player_names(renamed) if is_named(name.name))
    bodies = (*names, *map(Season, seasons))
    return [migrated(kinds.key_of(body), kinds.body_of(body), source) for body in bodies]
