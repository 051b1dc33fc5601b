"""What a player can do at an online table besides playing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.online import seats
from app.online.job import OnlineJob
from app.online.table.remote_table import RemoteTable
from app.online.table.wording import reactions
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _, listed
from app.widgets.invitations import show_link
from app.wording.rules import house_rules
from core.messages.table_actions import VoteOut
from core.table.public import NUDGE


async def open_menu(job: OnlineJob, table: RemoteTable, first: Sequence[Choice] = ()) -> None:
    public = table.public
    watch_link = f"#{routes.by_code(public.code, 'watch')}"
    seat_link = f"#{routes.by_code(public.code, 'seat', table.token)}"
    private = _("Whoever opens this takes your seat and sees your tiles. Don’t show it to the others.")

    invite = partial(
        show_link,
        job,
        _("Code {code}").format(code=public.code),
        _("A spectator or a TV sees the table, and no hands."),
        table.server,
        watch_link,
    )
    options: list[Choice] = [
        *_about_others(table),
        *first,
        Option(_("Invite someone to watch"), invite, icon=ft.Icons.VISIBILITY_OUTLINED),
        job.page_choice(_("Settings"), routes.SETTINGS, ft.Icons.SETTINGS_OUTLINED),
    ]
    if table.token:
        move = _("Move my seat to another device")
        options.append(
            Option(
                move, partial(show_link, job, move, private, table.server, seat_link), icon=ft.Icons.DEVICES
            )
        )
        options.append(
            Option(_("Leave the table"), partial(leave, job, table), icon=ft.Icons.LOGOUT, destroys=True)
        )
    title = _("Table {code}").format(code=public.code)
    await job.prompts.menu(title, house_rules(public.rules), options)


async def react(ui: Ui, table: RemoteTable) -> None:
    if reaction := await ui.prompts.ask(
        _("Say to the table"), [Option(words, name) for name, words in reactions().items()]
    ):
        await table.react(reaction)


async def leave(job: OnlineJob, table: RemoteTable) -> None:
    code = table.public.code
    text = _("A bot plays your seat. To come back, give the code {code} again.").format(code=code)
    if table.public.in_play and not await job.prompts.ask(
        _("Leave the table?"), [Option(_("Leave"), True)], text=text
    ):
        return
    await seats.set_left(job, code, True)
    job.navigator.back()
    await seats.tell_of_leaving(job, code)


def _about_others(table: RemoteTable) -> list[Choice]:
    awaited, choices = table.public.awaited, list[Choice]()
    if slow := [player.name for seat, player in table.public.others_playing.items() if seat in awaited]:
        choices.append(
            Option(
                _("Nudge {player}").format(player=listed(slow)),
                partial(table.react, NUDGE),
                icon=ft.Icons.NOTIFICATIONS_NONE,
            )
        )
    return choices + [
        Option(
            _("{player} has left: let a bot play").format(player=player.name),
            partial(table.send, VoteOut(seat)),
            icon=ft.Icons.SMART_TOY_OUTLINED,
        )
        for seat, player in table.public.may_vote_out.items()
        if seat not in table.present or seat in (*awaited, *table.public.yet_to_agree)
    ]
