"""Calls a player to an online table, with a sound, a vibration and the tab's title."""

from __future__ import annotations

from collections.abc import Callable

import flet as ft

from app.device import services
from app.online.table.remote_table import RemoteTable
from app.state.ui import Ui
from app.texts import _
from app.widgets.hooks import use_while


def use_alerts(ui: Ui, table: RemoteTable) -> None:
    is_awaited = table.public.is_awaited and not table.unseated

    def ring() -> None:
        settings = ui.preferences.now
        if table.alerts:
            ui.run(services.alert(sound=settings.sound, buzz=settings.haptics))

    def mark_title() -> Callable[[], None] | None:
        if not is_awaited:
            return None
        services.set_title(_("Your turn") + " · Bones")
        return lambda: services.set_title("Bones")

    ft.use_effect(ring, [table.alerts])
    use_while(mark_title, [is_awaited])
