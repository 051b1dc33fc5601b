"""What the home screen suggests for keeping matches safe: one thing at a time, and mostly nothing."""

from __future__ import annotations

import flet as ft

from app import routes
from app.device import web_page
from app.history import reminder
from app.history.job import HistoryJob
from app.state.club import MEMBERSHIP
from app.texts import _
from app.widgets.hooks import use_check, watch
from app.widgets.install_offer import suggestion, use_install_offer


def use_suggestion(job: HistoryJob) -> list[ft.Control]:
    reminders = job.collection(reminder.Uncounted)
    watch(job.matches, job.preferences, reminders)
    install = use_install_offer(job, job.matches)
    starts_empty = use_check(job, lambda: _is_installed_and_empty(job), [job.matches.revision])
    backup_due = use_check(job, lambda: reminder.is_due(job), [job.matches.revision, reminders.revision])
    can_move = use_check(job, lambda: _has_more_to_move(job), [job.matches.revision, job.preferences.now])
    if can_move:
        return [
            suggestion(
                _("This address won’t last. Take your matches to the one that does"),
                lambda: job.run_alone("move", lambda: _move(job)),
                lambda: job.run(_decline_move(job)),
            )
        ]
    if install:
        return install
    if starts_empty and not job.preferences.now.told_storage_is_apart:
        return [
            suggestion(
                _("Used Bones in Safari? Bring your matches here"),
                lambda: job.navigator.open(routes.INSTALL),
                lambda: job.run(job.preferences.set(told_storage_is_apart=True)),
            )
        ]
    if backup_due:
        return [
            suggestion(
                _("Save a backup of your latest matches"),
                lambda: job.run(export_all(job)),
                lambda: job.run(reminder.put_off(job)),
            )
        ]
    return []


async def export_all(job: HistoryJob) -> None:
    from app.history import files  # Rarely needed here, and the home screen must be quick.

    await files.export_all(job)


async def _move(job: HistoryJob) -> None:
    from app.history.moving import leave_for_lasting_app

    await leave_for_lasting_app(job)


async def _things_kept(job: HistoryJob) -> int:
    return sum([len(await job.storage.keys(prefix)) for prefix in ("match/", "seat/", "desk/", MEMBERSHIP)])


async def _has_more_to_move(job: HistoryJob) -> bool:
    """Not in the host's own browser, whose address stays and needs no internet."""
    page = web_page.facts()
    is_passing = page.lasting_url not in ("", page.url) and not page.host_key
    return is_passing and await _things_kept(job) > job.preferences.now.declined_to_move


async def _decline_move(job: HistoryJob) -> None:
    await job.preferences.set(declined_to_move=await _things_kept(job))


async def _is_installed_and_empty(job: HistoryJob) -> bool:
    installed_apart = await web_page.install_way() == "installed_apart"
    return installed_apart and not job.matches.open and not await job.matches.finished_ids()
