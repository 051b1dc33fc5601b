"""What the home screen suggests for keeping matches safe: one thing at a time, and mostly nothing."""

from __future__ import annotations

import flet as ft

from app import routes
from app.device import web_page
from app.history import reminder
from app.state.app import App
from app.texts import _
from app.widgets.hooks import use_check, watch
from app.widgets.install_offer import suggestion, use_install_offer


def use_suggestion(app: App) -> list[ft.Control]:
    reminders = app.collection(reminder.Uncounted)
    watch(app.matches, app.preferences, reminders)
    install = use_install_offer(app)
    starts_empty = use_check(app, lambda: _is_installed_and_empty(app), [app.matches.revision])
    backup_due = use_check(app, lambda: reminder.is_due(app), [app.matches.revision, reminders.revision])
    if install:
        return install
    if starts_empty and not app.preferences.now.told_storage_is_apart:
        return [
            suggestion(
                _("Used Bones in Safari? Bring your matches here"),
                lambda: app.navigator.open(routes.INSTALL),
                lambda: app.run(app.preferences.set(told_storage_is_apart=True)),
            )
        ]
    if backup_due:
        return [
            suggestion(
                _("Save a backup of your latest matches"),
                lambda: app.run(export_all(app)),
                lambda: app.run(reminder.put_off(app)),
            )
        ]
    return []


async def export_all(app: App) -> None:
    from app.history import files  # Rarely needed here, and the home screen must be quick.

    await files.export_all(app)


async def _is_installed_and_empty(app: App) -> bool:
    installed_apart = await web_page.install_way() == "installed_apart"
    return installed_apart and not app.matches.open and not await app.matches.finished_ids()
