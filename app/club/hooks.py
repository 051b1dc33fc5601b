"""The club and its books, for a screen."""

from __future__ import annotations

import asyncio

from app.club.job import ClubJob
from app.club.ladder.books import Books, ClubBooks, OwnBooks
from app.club.sharing.keeping_up import ask_for_sync, keep_up, open_club
from app.state.club import SeasonStart
from app.widgets.hooks import use_loaded, use_task, watch
from core.documents.device.copy import Copy

_LOOK_SECONDS = 15


def use_club(job: ClubJob) -> Copy | None:
    """None with no club, and until `job.club.is_open`. While it shows, others' matches keep coming."""

    async def follow() -> None:
        if await open_club(job):
            await keep_up(job)
        await job.club.show()
        while True:
            if not any(letter.kind == "club" and not letter.refusal for letter in job.outbox.letters):
                await ask_for_sync(job)
            await asyncio.sleep(_LOOK_SECONDS)

    watch(job.club)
    use_task(job, follow)
    return job.club.copy


def use_books(job: ClubJob) -> Books | None:
    """None while they are read. Call `use_club` too."""
    seasons, club = job.collection(SeasonStart), job.club.club
    watch(job.matches, job.players, seasons)

    async def load() -> Books | None:
        if not job.club.is_open:
            return None
        return ClubBooks.of(job, club) if club else await OwnBooks.of(job)

    own = [0, 0, 0] if club else [job.matches.revision, job.players.now, seasons.revision]
    return use_loaded(job, load, [job.club.is_open, club, *own])
