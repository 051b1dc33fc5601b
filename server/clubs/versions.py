"""A club's versions as rows, in the order in which they were stored.

A position is given out under the lock on the club's row, which is held until the commit. So positions
are committed in order, and a cursor can skip none.
"""

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from sqlmodel import Session, col, insert, select

from core import codec
from core.documents.errors import TooManyVersions
from core.documents.forgetting import blanked, forgotten_in
from core.documents.kinds import FORGOTTEN
from core.documents.versions import Documents, changed_by, digest
from core.messages.documents import MOST_VERSIONS_OF_A_KEY, Version
from core.text.json_text import MEGABYTE, shown
from server.clubs.refusals import ClubFull, StaleCursor
from server.store.models import Club, ClubVersion

# So that the club's file is within what a device takes.
MAX_VERSIONS, MAX_BYTES = 90_000, 56 * MEGABYTE
_ROOM_FOR_REMOVALS = 1.1
# A phone reads a page in one go, and answers no tap meanwhile.
_PAGE_VERSIONS, _PAGE_BYTES = 250, MEGABYTE
_KEYS_A_QUERY = 500
_KEPT = col(ClubVersion.text).is_not(None)


def store(session: Session, club: Club, versions: Sequence[Version], sender: str) -> int:
    """Merges them into a club whose row is locked. Gives how many were new."""
    used, room = (club.count, club.size), 1 if any(one.adds for one in versions) else _ROOM_FOR_REMOVALS
    sent, versions = {(one.key, one.revision) for one in versions}, _blanked(session, club, versions)
    rows = _rows_of(session, club.code, sorted({version.key for version in versions}))
    held = {key: tuple(sorted(found, key=lambda one: one.revision)) for key, found in rows.items()}
    new: list[Version] = []
    for key, merged in changed_by(held, (_with_device(one, held, sender) for one in versions)).items():
        added = [version for version in merged if version not in rows.get(key, ())]
        if len(merged) > MOST_VERSIONS_OF_A_KEY and any(
            one.body and (key, one.revision) in sent for one in added
        ):
            raise TooManyVersions(key=shown(key), most=MOST_VERSIONS_OF_A_KEY)
        new += added
        for row in (row for version, row in rows.get(key, {}).items() if version not in merged):
            _drop(club, row)
    values = [_row(club, version) for version in new]
    if club.count > max(used[0], room * MAX_VERSIONS) or club.size > max(used[1], room * MAX_BYTES):
        raise ClubFull(versions=MAX_VERSIONS, megabytes=MAX_BYTES // MEGABYTE)
    if values:
        session.connection().execute(insert(ClubVersion), values)
    return sum((one.key, one.revision) in sent for one in new)


def move_cursors_on(session: Session, club: Club) -> None:
    """For a change to who is let in. A device that fetches past it will notice if it is rolled back."""
    session.add(ClubVersion(**_next_place(club), key="", revision="", size=0))


def page(session: Session, club: Club, cursor: str) -> bytes:
    """A `Page`. The versions are stored as JSON, and are joined unread."""
    start = _position(session, club, cursor) if cursor else 0
    later = ClubVersion.code == club.code, ClubVersion.position > start, _KEPT
    sizes = session.exec(
        select(ClubVersion.position, ClubVersion.size)
        .where(*later)
        .order_by(col(ClubVersion.position))
        .limit(_PAGE_VERSIONS)
    ).all()
    before = accumulate((size for _position, size in sizes), initial=0)
    end = max(
        (position for (position, _), size in zip(sizes, before, strict=False) if size < _PAGE_BYTES),
        default=max(start, club.version),
    )
    query = (
        select(ClubVersion.text)
        .where(*later, ClubVersion.position <= end)
        .order_by(col(ClubVersion.position))
    )
    texts = ",".join(filter(None, session.exec(query)))
    return f'{{"documents":[{texts}],"cursor":"{_cursor(session, club, end)}"}}'.encode()


def stored_since(session: Session, code: str, position: int) -> list[Version]:
    later = ClubVersion.code == code, ClubVersion.position > position, _KEPT
    return list(_read(session.exec(select(ClubVersion.text).where(*later))))


def _blanked(session: Session, club: Club, sent: Sequence[Version]) -> list[Version]:
    """Without the forgotten names. If one is news, each stored version that has it is stored anew."""
    kept = select(ClubVersion).where(ClubVersion.code == club.code, _KEPT)
    # By the index, whatever the database's order of letters.
    notices = session.exec(kept.where(col(ClubVersion.key).between(FORGOTTEN, f"{FORGOTTEN}z")))
    known = forgotten_in(_read(row.text for row in notices), erases=True)
    # A device keeps its whole copy over a blanked one that comes ahead of the notice.
    versions = sorted(sent, key=lambda version: version.kind != FORGOTTEN)
    if news := forgotten_in(sent, erases=True) - known:
        rows = session.exec(kept.order_by(col(ClubVersion.position))).all()
        for row, version in zip(rows, list(_read(row.text for row in rows)), strict=True):
            if version.blanked or blanked(version, news) is not version:
                _drop(club, row)
                versions.append(version)
    return [blanked(version, known | news) for version in versions]


def _drop(club: Club, row: ClubVersion) -> None:
    club.count, club.size = club.count - 1, club.size - row.size
    row.text, row.size = None, 0


def _with_device(version: Version, held: Documents, sender: str) -> Version:
    """One that names no device was made by whoever sent it first."""
    if version.device:
        return version
    known = (
        one
        for one in held.get(version.key, ())
        if (one.revision, one.body) == (version.revision, version.body)
    )
    return replace(version, device=next((one.device for one in known), sender))


def _rows_of(session: Session, code: str, keys: Sequence[str]) -> dict[str, dict[Version, ClubVersion]]:
    found: dict[str, dict[Version, ClubVersion]] = {}
    for start in range(0, len(keys), _KEYS_A_QUERY):
        wanted = col(ClubVersion.key).in_(keys[start : start + _KEYS_A_QUERY])
        rows = session.exec(select(ClubVersion).where(ClubVersion.code == code, wanted, _KEPT)).all()
        for row, version in zip(rows, _read(row.text for row in rows), strict=True):
            found.setdefault(row.key, {})[version] = row
    return found


def _row(club: Club, version: Version) -> dict[str, object]:
    """Counts it too."""
    text = codec.dumps(version)
    size = len(text.encode())
    club.count, club.size = club.count + 1, club.size + size
    return {**_next_place(club), "key": version.key, "revision": version.revision, "size": size, "text": text}


def _next_place(club: Club) -> dict[str, Any]:
    club.version += 1
    return {"code": club.code, "position": club.version, "stamp": secrets.token_hex(6)}


def _read(texts: Iterable[str | None]) -> Iterable[Version]:
    return (codec.read(Version, json.loads(text)) for text in texts if text)


def _cursor(session: Session, club: Club, position: int) -> str:
    stamp = session.exec(select(ClubVersion.stamp).filter_by(code=club.code, position=position)).first()
    return f"{position}-{digest(club.epoch, stamp or '')[:12]}"


def _position(session: Session, club: Club, cursor: str) -> int:
    digits = cursor.partition("-")[0]
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10) or cursor != _cursor(
        session, club, int(digits)
    ):
        raise StaleCursor
    return int(digits)
