"""What a player can do at an online table besides playing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from app import routes
from app.online import seats
from app.online.remote_table import RemoteTable
from app.online.wording import reactions
from app.state.app import App
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets.invitations import show_link
from app.wording import house_rules
from core.seats import SEATS
from core.table import Phase


async def open_menu(app: App, table: RemoteTable, first: Sequence[Choice] = ()) -> None:
    public = table.public
    watch_link = f"#{routes.by_code(public.code, 'watch')}"
    seat_link = f"#{routes.by_code(public.code, 'seat', table.token)}"
    private = _("Whoever opens this takes your seat and sees your tiles. Don’t show it to the others.")

    invite = partial(
        show_link,
        app,
        _("Code {code}").format(code=public.code),
        _("A spectator or a TV sees the table, and no hands."),
        table.server,
        watch_link,
    )
    options: list[Choice] = [
        *first,
        *_votes(table),
        Option(_("Invite someone to watch"), invite),
        app.page_choice(_("Settings"), routes.SETTINGS),
    ]
    if table.token:
        move = _("Move my seat to another device")
        options.append(Option(move, partial(show_link, app, move, private, table.server, seat_link)))
        options.append(Option(_("Leave the table"), partial(leave, app, table)))
    title = _("Table {code}").format(code=public.code)
    await app.prompts.offer(title, house_rules(public.table.known.rules), options)


async def react(app: App, table: RemoteTable) -> None:
    if reaction := await app.prompts.ask(
        _("Say to the table"), [Option(words, name) for name, words in reactions().items()]
    ):
        await table.react(reaction)


async def leave(app: App, table: RemoteTable) -> None:
    playing = table.public.table.phase in (Phase.LOOK, Phase.PLAY)
    text = _("A bot plays your seat until you come back.")
    if playing and not await app.prompts.ask(_("Leave the table?"), [Option(_("Leave"), True)], text=text):
        return
    await table.send(type="leave")
    app.navigator.back()
    if not playing:
        await seats.give_up_seat(app, table.public.code)


def _votes(table: RemoteTable) -> list[Choice]:
    if table.own_seat is None or table.public.table.phase not in (Phase.LOOK, Phase.PLAY):
        return []
    return [
        Option(
            _("{player} has left: let a bot play").format(player=player.name),
            partial(table.send, type="vote_out", seat=seat),
        )
        for seat in SEATS
        if (player := table.public.players[seat])
        and not (player.bot or player.stood_in or seat is table.own_seat)
        if table.own_seat not in player.votes and (seat not in table.present or seat in table.view.awaited)
    ]
