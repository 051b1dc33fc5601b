"""A link for the group chat, and a file: two ways to carry versions with no server."""

from __future__ import annotations

import base64
import binascii
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from core import codec
from core.documents import errors, kinds
from core.documents.device.copy import Copy, Held
from core.errors import LaterVersion
from core.messages.documents import Parcel, Version
from core.text import json_text

LINK_ROOM = 7800
"""Characters, which leaves 200 for the address."""
MAX_LINK = 16_000
MAX_UNPACKED = json_text.MEGABYTE
MAX_FILE_BYTES = 64 * json_text.MEGABYTE
_TONIGHT_SECONDS, _RECENT_SECONDS = 12 * 3600, 31 * 24 * 3600
# A chat leaves a last "-" or "_" out of a link, so it ends in a letter.
_FORM, _END = "1", "z"
_LINK = re.compile(r"[\w-]*", re.ASCII)


def link_of(copy: Copy, room: int = LINK_ROOM, *, hands_on: bool = False) -> str | None:
    """The latest evening's changes, then as much of the last month as fits. None if a file is needed."""
    now, touched = copy.now(), dict[str, float]()
    # An evening's steps would crowd out its results.
    for one in (one for one in copy.held if one.version.kind != kinds.STEP):
        touched[one.version.key] = max(touched.get(one.version.key, 0), min(one.at, now))
    latest = max(touched.values(), default=0)
    recent = sorted(
        (key for key, at in touched.items() if at and at >= latest - _RECENT_SECONDS), key=touched.__getitem__
    )[::-1]
    tonight = sum(touched[key] >= latest - _TONIGHT_SECONDS for key in recent)
    sendable = [one for one in copy.held if not copy.is_unproven(one)]

    def packed(count: int) -> str | None:
        keys = set(recent[:count])
        data = _written(copy, (one for one in sendable if one.version.key in keys), hands_on=hands_on)
        link = len(data) <= MAX_UNPACKED and pack(data)
        return link if link and len(link) <= room else None

    # No key packs into fewer than about 20 characters.
    counts = range(tonight, max(tonight, min(len(recent), room // 20)) + 1)
    if (shortest := packed(tonight)) is None:
        return None
    return (
        packed(tonight + bisect_left(counts, True, key=lambda count: packed(count) is None) - 1) or shortest
    )


def invitation_to(copy: Copy, room: int, *, hands_on: bool) -> str:
    """A link that names the club, even if no results fit in it."""
    return link_of(copy, room, hands_on=hands_on) or pack(_written(copy, (), hands_on=hands_on))


def file_of(copy: Copy, *, backup: bool = False) -> bytes:
    """The whole club. Only the device's own backup has the keeper's changes that it can't vouch for."""
    return _written(copy, (one for one in copy.held if backup or not copy.is_unproven(one)))


def pack(data: bytes) -> str:
    return _FORM + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=") + _END


def read_link(link: str) -> Parcel:
    """The part that `link_of` gave."""
    return read_file(unpack(link, MAX_LINK, MAX_UNPACKED))


def unpack(link: str, longest: int, most_bytes: int) -> bytes:
    """Line breaks that a mail put in it don't matter."""
    if len(link) > longest:
        raise errors.LinkTooLarge
    link = "".join(link.split()).rstrip(".,;:!?)>\"'…")
    if not _LINK.fullmatch(link):
        raise errors.LinkDamaged
    if link[:1].isdigit() and link[0] > _FORM:
        raise LaterVersion(version=link[0])
    if link[:1] not in ("", _FORM):
        raise errors.LinkDamaged
    unpacker, letters = zlib.decompressobj(), link[1:]
    try:
        # Without its last letter, or else filled up, a cut-off link still decodes as far as it goes.
        data = unpacker.decompress(
            base64.urlsafe_b64decode(letters[: -(len(letters) % 4 == 1) or None] + "=="), most_bytes + 1
        )
    except (zlib.error, binascii.Error):
        raise errors.LinkDamaged from None
    if len(data) > most_bytes:
        raise errors.LinkTooLarge
    if not unpacker.eof:
        raise errors.LinkCutShort
    return data


def read_file(data: bytes) -> Parcel:
    json_text.check_size(len(data), MAX_FILE_BYTES)
    return read_parcel(json_text.parse(json_text.decode(data)))


def read_parcel(value: object) -> Parcel:
    """Every version in it is checked, so it is taken whole or not at all."""
    parcel = codec.read(Parcel, value)
    # A server would name the device that passed it on, and so give back another version than it was sent.
    named = (version if version.device else replace(version, device="?") for version in parcel.documents)
    return replace(parcel, documents=tuple(map(kinds.checked, named)))


def _written(copy: Copy, held: Iterable[Held], *, hands_on: bool = False) -> bytes:
    versions = sorted((one.version for one in held), key=lambda version: (version.key, version.revision))
    club = copy.membership
    return codec.dumps(
        Parcel(club.club, club.name, bare(versions), len(copy.club.matches), hands_on)
    ).encode()


def bare(versions: Iterable[Version]) -> tuple[Version, ...]:
    """Without the summaries, which nobody would believe."""
    return tuple(replace(version, summary=None) for version in versions)
