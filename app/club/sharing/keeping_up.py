"""What a member's phone does by itself: on opening, after a match, and when it is back in reach."""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace

from app.club.job import ClubJob
from app.club.ladder.books import ClubBooks
from app.club.sharing import own_lists, own_matches
from app.state.club import RELEASED_MEMBERSHIP, ClubCard, Placed, season_starts
from app.state.club_store import random_id
from app.state.collection import ALONE, changes
from app.state.matches import ChangedElsewhereError
from app.state.outbox import Letter
from app.widgets.house_rules import NamedRules
from core import codec
from core.club.seasons import latest_season
from core.documents.device import upgrade
from core.documents.device.copy import Copy
from core.documents.edits import Edits
from core.errors import Refusal

_SETTLE_SECONDS = 0.5


async def keep_up(job: ClubJob) -> None:
    job.run_alone("club", lambda: _keep_up(job))


async def _keep_up(job: ClubJob) -> None:
    store, rules = job.club, job.collection(NamedRules)
    looked_at = synced_for = None
    async for _change in changes(job.matches, store, rules, job.other_tabs, job.outbox):
        # With storage full, or the club left in another tab, the next change tries again.
        with contextlib.suppress(OSError, ChangedElsewhereError):
            if (copy := await open_club(job)) and store.stored:
                saved, scope = set(job.matches.newly_saved), (copy, store.stored.since)
                job.matches.newly_saved.clear()
                ids, looked_at = saved if looked_at == scope else None, None
                await own_matches.share_matches(job, copy, store.stored.since, ids)
                looked_at = scope
                await own_lists.share_rules(job, copy)
                if synced_for != (reason := (store.edits, job.outbox.returns)):
                    await ask_for_sync(job)
                    synced_for = reason
                if not store.syncing.locked():
                    await _follow_the_club(job, copy)
        await asyncio.sleep(_SETTLE_SECONDS)


async def open_club(job: ClubJob) -> Copy | None:
    """Also the one that an earlier release was in, where phones only uploaded."""
    if old := await job.storage.get(RELEASED_MEMBERSHIP):
        offers = await job.storage.items(upgrade.OLD_OFFERS)
        if await job.club.open() is None:
            stored = {upgrade.OLD_CLUB: old, **offers, **await job.storage.items("match/")}
            # Another tab may have just done the same. If it can't be read, an invitation mends it.
            with contextlib.suppress(ChangedElsewhereError, Refusal):
                copy = upgrade.upgraded(
                    stored, job.players.now, await season_starts(job), random_id, time.time
                )
                copy.membership = replace(copy.membership, me=job.preferences.now.own_name)
                await job.club.adopt(copy, codec.loads(upgrade.OldClub, old).since)
        if job.club.copy:
            await job.storage.write(dict.fromkeys([*offers, RELEASED_MEMBERSHIP]))
    return await job.club.open()


async def ask_for_sync(job: ClubJob) -> None:
    if (copy := await job.club.open()) and ((club := copy.membership).code or club.owes_start):
        # Only fetching is nothing to tell of, if it fails.
        label = club.name if club.code and copy.waiting else ""
        await job.outbox.post(Letter("club", "", club.server, label))


async def _follow_the_club(job: ClubJob, copy: Copy) -> None:
    stored, seen = job.club.stored, await job.collection(own_lists.LastSeen).get(ALONE)
    if stored is None or seen is None or seen.changed == stored.changed:
        return
    if copy.membership.is_keeper:
        await job.club.edit(Edits.erase_late_twins)
    club = copy.club
    await own_matches.follow_corrections(job, copy)
    seen = await own_lists.follow_lists(job, club, seen)
    ladder = await (books := ClubBooks.of(job, club)).ladder(latest_season(club.seasons))
    top = tuple(Placed(one.place, one.side, one.won, one.lost) for one in ladder.standings[:3] if one.place)
    card = ClubCard(
        copy.membership.name,
        top,
        sum(match.winner is not None for match in club.matches),
        len(club.conflicts) + len(club.other_conflicts),
        books.next_at,
    )
    await job.club.save(
        copy,
        {ClubCard.PREFIX: codec.dumps(card), seen.PREFIX: codec.dumps(replace(seen, changed=stored.changed))},
    )
    job.collection(ClubCard).revision += 1
