"""When to remind the person of a backup: after each ten finished matches that are in none."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass

from app.history.job import HistoryJob
from app.state.collection import StoredValue
from app.state.ui import Ui

REMIND_AFTER = 10
_NAME = "backup"


@dataclass(frozen=True)
class Uncounted(StoredValue):
    """The finished matches that were exported or imported, or for which a reminder was declined."""

    PREFIX = "reminder/"

    ids: tuple[str, ...] = ()


async def is_due(job: HistoryJob) -> bool:
    return len(await job.matches.finished_ids() - await _uncounted(job)) >= REMIND_AFTER


async def stop_counting(job: HistoryJob, ids: Iterable[str]) -> None:
    kept = (await _uncounted(job)).union(ids) & await job.matches.finished_ids()
    with contextlib.suppress(OSError):  # With storage full, an export must still end well.
        await job.collection(Uncounted).put(_NAME, Uncounted(tuple(sorted(kept))))


async def put_off(job: HistoryJob) -> None:
    await stop_counting(job, await job.matches.finished_ids())


async def _uncounted(ui: Ui) -> set[str]:
    return set((await ui.collection(Uncounted).get(_NAME) or Uncounted()).ids)
