"""What the phone that runs an evening does by itself, in a club that has a server.

It shares each step, fetches the tables' results, and calls the next four.
"""

from __future__ import annotations

import asyncio
import contextlib
from functools import cache

import flet as ft

from app.client.errors import RefusedError, UnreachableError
from app.club.evening.scoring import Hall, keep_score
from app.club.evening.store import EveningStore
from app.club.job import ClubJob
from app.club.sharing import own_matches
from app.club.sharing.keeping_up import ask_for_sync
from app.state.collection import changes, parse_object
from app.state.evening import KEY
from app.state.match_links import EveningUnderWay, LiveScore, is_tonight
from app.state.matches import ChangedElsewhereError, Stored
from app.texts import _
from core.club.evening.lineups import should_wait
from core.club.evening.log import Log, with_final_score
from core.documents.device.copy import Copy
from core.documents.evenings import evening_id, shared_evening
from core.errors import Refusal
from core.messages.evenings import EveningView

LOOK_SECONDS = 3
_SETTLE_SECONDS = 0.3


class LastLook(ft.Observable):
    view: EveningView | None = None
    """None while the server doesn't give one."""


@cache
def last_look(_job: ClubJob) -> LastLook:
    return LastLook()


async def keep_running(job: ClubJob) -> None:
    job.run_alone("evening", lambda: _keep_running(job))


async def _keep_running(job: ClubJob) -> None:
    store = EveningStore(job)
    async for _change in changes(job.matches, job.club, job.collection(EveningUnderWay), job.other_tabs):
        # With storage full, or another tab the quicker, the next change tries again.
        with contextlib.suppress(OSError, ChangedElsewhereError, Refusal):
            started = parse_object(await job.storage.get(KEY)).get("started", "")
            if is_tonight(started) and (copy := await job.club.open()) and copy.membership.code:
                await _run(job, store, copy)
        await asyncio.sleep(_SETTLE_SECONDS)


async def _run(job: ClubJob, store: EveningStore, copy: Copy) -> None:
    await store.load()
    if not (log := store.log) or not log.events:
        return
    if _runs_elsewhere(copy, log):
        await store.give_up()
        job.prompts.notify_briefly(_("Another phone runs the evening now."))
        return
    if await _bring_results(job, store, copy, log):
        await store.load()
        now = store.log or log
        await store.start(
            {at: four for at, four in now.next_lineups.items() if not should_wait(now.evening, four)}
        )
    # A sync may have brought a handover meanwhile, and a step made now would take the evening back.
    await job.club.edit(
        lambda edits: edits.run_evening(store.log) if store.log and not _runs_elsewhere(copy, log) else []
    )
    job.run_alone("evening's tables", lambda: _watch_tables(job, store))


def _runs_elsewhere(copy: Copy, log: Log) -> bool:
    shared = shared_evening(copy.club.documents, evening_id(log))
    return shared is not None and shared.last.runner != copy.membership.device


async def _bring_results(job: ClubJob, store: EveningStore, copy: Copy, log: Log) -> bool:
    """True if there were any. Later corrections come as they do for any of the club's matches."""
    brought = False
    for match in (match for match in log.evening.matches if match.winner is None):
        theirs, here = copy.club.match(match.id), store.record(match.id)
        is_won = theirs and theirs.summary.winner is not None and not theirs.removed
        if theirs and is_won and here and not await job.matches.is_in_club(match.id):
            await own_matches.keep_here(job, match.id, theirs.version, here)
            brought = True
    return brought


async def _watch_tables(job: ClubJob, store: EveningStore) -> None:
    seen = last_look(job)
    while (log := store.log) and is_tonight(log.started) and (copy := job.club.copy):
        if log.evening.finished and not log.evening.in_play:
            break
        hall, before = Hall.of(copy.membership, log), seen.view
        try:
            view = await hall.look()
        except (UnreachableError, RefusedError):
            view = None
        if view != before:
            seen.view = view
        is_news = not (view and before and view.position == before.position)
        if is_news and (view or all(letter.kind != "club" for letter in job.outbox.letters)):
            with contextlib.suppress(OSError):
                await ask_for_sync(job)
        for table in view.tables if view else ():
            here = store.record(table.match)
            is_kept_here = here and here.record.events and here.record.match.winner is None
            if table.totals is None and is_kept_here and not await job.collection(LiveScore).get(table.match):
                with contextlib.suppress(UnreachableError, RefusedError, ChangedElsewhereError, OSError):
                    await keep_score(job, hall, table.match)  # So that the TV shows it.
        await asyncio.sleep(LOOK_SECONDS * (5 if log.evening.finished else 1))
    seen.view = None


async def carry_on(job: ClubJob, store: EveningStore, log: Log) -> None:
    """Takes over from the phone that ran it. The records come first: a match with none counts as deleted."""
    club = job.club.club
    for match in log.evening.matches:
        if isinstance(await job.matches.load(match.id), Stored):
            continue
        if club and (theirs := club.match(match.id)):
            await own_matches.keep_here(job, match.id, theirs.version, None)
        else:
            record = log.new_record(match.id)
            await job.matches.save(record if match.winner is None else with_final_score(record, match.totals))
    await job.club.edit(lambda edits: edits.run_evening(log))
    await store.take(log)
