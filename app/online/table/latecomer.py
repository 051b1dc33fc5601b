"""For someone who opened an invitation and found no empty seat: why they only watch, and how to play."""

from __future__ import annotations

import flet as ft

from app.online import seats
from app.online.start_screen import remember_name
from app.online.table.remote_table import RemoteTable
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import use_once, use_task
from app.widgets.name_form import name_field
from app.widgets.strip import strip
from core.table.state import Phase


@ft.component
def LatecomerStrip(ui: Ui, table: RemoteTable, open_again: kit.Tap) -> ft.Control:
    public, phase = table.public, table.public.phase
    waiting, set_waiting = ft.use_state(False)
    naming, set_naming = ft.use_state(False)
    name, set_name = ft.use_state(ui.preferences.now.own_name)

    async def resume() -> None:
        set_waiting(await seats.has_asked_for_seat(ui, table.server, public.code))

    async def wait() -> None:
        if not waiting:
            return
        try:
            given = await seats.ask_for_seat(ui, table.server, public.code, ui.preferences.now.own_name)
        finally:
            set_waiting(False)
        if given:
            open_again()
        else:
            ui.run(ui.tell(_("No seat this time"), _("You can go on watching.")))

    async def ask() -> None:
        if await remember_name(ui, name):
            set_naming(False)
            set_waiting(True)

    use_task(ui, resume)
    use_task(ui, wait, [waiting])
    on_ask = use_once(ui, ask)
    if waiting:
        return strip(_("You have asked for a bot’s seat. The host has yet to answer."))
    if phase is Phase.OVER:
        return strip(_("This match is over."))
    if phase is Phase.LOBBY and not all(public.players):
        return strip(_("There is an empty seat."), _("Join"), open_again)
    why = _("All four seats are taken.") if phase is Phase.LOBBY else _("The match has already begun.")
    if not any(player and player.bot for player in public.players):
        return strip(why + " " + _("You are watching."))
    if not naming:
        return strip(why + " " + _("You can ask for a bot’s seat."), _("Ask"), lambda: set_naming(True))
    field = name_field(_("Your name"), name, theme.INK, set_name, expand=True)
    send = kit.main_button(_("Ask the host"), on_ask, size=15, width=theme.scaled(130))
    return ft.Container(kit.row([field, send]), bgcolor=theme.CARD, padding=12)
