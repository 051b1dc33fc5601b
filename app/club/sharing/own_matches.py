"""This device's matches and the club's, kept in step.

Each shared match notes its text and the club's version of it when the two last agreed. So whichever has
changed since is known without a clock, and a correction replaces only the version that its author saw.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Collection
from dataclasses import dataclass, replace

from app.club.job import ClubJob
from app.state.collection import StoredValue
from app.state.match_links import EveningTable
from app.state.matches import CLUB_LINKS, ChangedElsewhereError, Stored
from app.texts import _, explain
from app.wording.names import Names, score_line
from core import codec
from core.club.players import is_named
from core.club.seasons import began_at
from core.documents import errors, kinds
from core.documents.club import Club, ClubMatch
from core.documents.device.copy import Copy
from core.documents.match_copies import with_plain_names
from core.documents.versions import digest, is_correction
from core.errors import Refusal
from core.match.record import Record
from core.match.summary import Summary, summarise
from core.messages.documents import Version


@dataclass(frozen=True)
class Link(StoredValue):
    PREFIX = CLUB_LINKS

    text: str
    """A digest."""
    key: str = ""
    """The match's own, or its twin's. Blank until the club has taken it."""
    revision: str = ""
    blanked: int = 0

    @classmethod
    def to(cls, version: Version, text: str) -> Link:
        return cls(digest(text), version.key, version.revision, version.blanked)


def is_for_a_club(match: Summary) -> bool:
    has_names = any(is_named(name) for pair in match.teams for name in (pair.name, *pair.players))
    return match.winner is not None and has_names and match.is_partnership and not match.has_bots


async def share_matches(job: ClubJob, copy: Copy, since: float, ids: Collection[str] | None = None) -> None:
    """Makes a version of each that has ended or been corrected. With no `ids`, all are looked at."""
    in_play = {summary.id for summary in job.matches.open}
    if ids is None:
        links, texts = await job.collection(Link).all(), await job.matches.texts()
        due = {one.id for one in await job.matches.summaries() if _is_due(one, since)}
    else:
        links = {one: link for one in ids if (link := await job.collection(Link).get(one))}
        due = {*ids} - in_play
        texts = {one: text for one in due | links.keys() if (text := await job.matches.text(one))}
    # Deleting a match here leaves the club's.
    noted: dict[str, str | None] = {CLUB_LINKS + gone: None for gone in links.keys() - texts.keys()}
    refused = []
    as_guest = {one for one, table in (await job.collection(EveningTable).all()).items() if table.guest_of}
    due -= as_guest  # Those have gone to their evening's club.
    for match_id, text in texts.items():
        link = links.get(match_id)
        has_changed = link.text != digest(text) if link else match_id in due
        if not has_changed or not isinstance(stored := job.matches.read(match_id, text), Stored):
            continue
        try:
            if version := _share(copy, stored.record, link, since):
                noted[CLUB_LINKS + match_id] = codec.dumps(Link.to(version, text))
        except errors.MatchRemoved:
            pass  # Its correction goes if the keeper brings it back.
        except Refusal as refusal:
            noted[CLUB_LINKS + match_id] = codec.dumps(Link(digest(text)))
            refused.append(
                f"{score_line(Names.of(stored.record), stored.record.match.totals)}\n{explain(refusal)}"
            )
        await asyncio.sleep(0)  # The screen shares this thread.
    if noted:
        await job.club.save(copy, noted)
        await job.club.note_edit()
    if refused:
        job.run(job.tell(_("This match stays on this phone"), refused[0]))


def _is_due(match: Summary, since: float) -> bool:
    return is_for_a_club(match) and began_at(match) >= since


def _share(copy: Copy, record: Record, link: Link | None, since: float) -> Version | None:
    """The club's version that is this record. None if it isn't the club's business yet."""
    key, body = kinds.match_key(record.id), kinds.body_of(with_plain_names(record.without_game_in_hand()))
    documents = copy.club.documents
    if link is None or not link.key:
        if not _is_due(summarise(record), 0 if link else since):
            return None
        if same := next((version for version in documents.get(key, ()) if version.body == body), None):
            return same
        # As from an import. It has seen none of the club's versions, so it replaces none.
        seen = Version(key, digest(body.text))
    else:
        seen = _linked(copy.club, link) or Version(link.key, link.revision)
        if (match := copy.club.match(record.id)) and match.version.body == body:
            return match.version
        if record.match.winner is None and seen.summary and seen.summary.winner is None:
            return None  # It was opened again, and goes when it ends.
    return next(iter(copy.edit(lambda edits: edits.put_match(record, after=seen))), seen)


def _linked(club: Club, link: Link) -> Version | None:
    return next((one for one in club.documents.get(link.key, ()) if one.revision == link.revision), None)


async def follow_corrections(job: ClubJob, copy: Copy) -> None:
    """Brings into History what others have corrected, and takes out what the keeper has erased."""
    links, club = await job.collection(Link).all(), copy.club
    for match_id, link in links.items():
        versions = club.documents.get(kinds.match_key(match_id), ())
        if any(one.erases for one in versions) and not any(one.body for one in versions):
            await _replace(job, match_id, link, None)
        elif (match := club.match(match_id)) and _has_moved_on(match, match_id, link):
            await _replace(job, match_id, link, match.version)
        elif (linked := _linked(club, link)) and linked.blanked != link.blanked:
            await _replace(job, match_id, link, linked)


def _has_moved_on(match: ClubMatch, match_id: str, link: Link) -> bool:
    shown = match.version
    is_settled = len(match.choices) == 1 and match.summary.winner is not None
    is_other = (shown.key, shown.revision) != (link.key, link.revision)
    return is_settled and is_other and (shown.id == match_id or is_correction(shown))


async def _replace(job: ClubJob, match_id: str, link: Link, version: Version | None) -> None:
    stored = await job.matches.load(match_id)
    if isinstance(stored, Stored) and digest(stored.text) == link.text:  # Else it has a correction to share.
        with contextlib.suppress(ChangedElsewhereError):
            await (keep_here(job, match_id, version, stored) if version else job.matches.delete(stored))


async def copy_here(job: ClubJob, match: ClubMatch) -> str:
    """The id under which this device has the match, so that the scorekeeper can correct it."""
    for match_id in match.ids:
        if isinstance(stored := await job.matches.load(match_id), Stored):
            if not await job.collection(Link).get(match_id):
                # It was private, and may differ. Shared as it is, it loses nothing.
                await job.collection(Link).put(match_id, Link(""))
                await job.matches.save(stored.record, stored)
            return match_id
    await keep_here(job, match.id, match.version, None)
    return match.id


async def keep_here(job: ClubJob, match_id: str, version: Version, replacing: Stored | None) -> None:
    record = replace(kinds.record_of(version), id=match_id)
    stored = await job.matches.save(record, replacing)
    await job.collection(Link).put(match_id, Link.to(version, stored.text))
