"""Above an online table: the one thing that most needs saying, and the turn timer."""

from __future__ import annotations

import asyncio
import math
from functools import partial

import flet as ft

from app.online.table.remote_table import RemoteTable
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import use_task
from app.widgets.strip import strip
from core.match.seats import SEATS, Seat
from core.messages import table_actions as actions
from core.messages.public_table import Latecomer
from core.table.public import NUDGE

SLOW_SECONDS = 20


@ft.component
def TableStrip(ui: Ui, table: RemoteTable) -> ft.Control:
    slow = _use_slow_player(ui, table)
    public = table.public

    def sending(action: actions.Action) -> kit.Tap:
        return lambda: ui.run(table.send(action))

    if table.trouble:
        return strip(table.trouble)
    if public.stood_in:
        return strip(_("A bot is playing your seat."), _("I’m back"), sending(actions.ComeBack()))
    if public.is_doubted:
        return strip(_("The others ask if you have left."), _("I’m here"), sending(actions.ComeBack()))
    if table.token and public.match_id != table.match_id and public.in_play:
        return strip(_("The rematch has begun."), _("Play"), lambda: ui.run(table.leave_result()))
    if doubted := public.votes_to_answer:
        return _vote(ui, table, doubted[0], _("Agree"))
    if asking := public.latecomers_to_answer:
        words = _("{player} asks for a bot’s seat.").format(player=asking[0].name)
        return strip(words, _("Answer"), lambda: ui.run(_answer(ui, table, asking[0], words)))
    if not slow and public.yet_to_agree:
        return strip(_("Waiting for the others to agree."))
    return slow or ft.Container(height=0)


@ft.component
def Countdown(ui: Ui, table: RemoteTable) -> ft.Control:
    _ticks, set_ticks = ft.use_state(0)

    async def tick() -> None:
        while left := table.seconds_left:
            await asyncio.sleep(left % 1 or 1)
            set_ticks(lambda ticks: ticks + 1)

    use_task(ui, tick, [table.public.deadline])
    if table.public.timer is None or not table.public.in_play:
        return ft.Container(height=0)
    left = table.seconds_left
    words = "" if left is None else _("{n} s left").format(n=math.ceil(left))
    return ft.Container(
        kit.text(words, 14, theme.ACCENT if table.public.is_awaited else theme.MUTED, text_align=kit.CENTRE),
        height=theme.scaled(20),
    )


def _use_slow_player(ui: Ui, table: RemoteTable) -> ft.Control | None:
    """A long wait offers a nudge, and a long wait after that, or for someone away, offers a vote."""
    public = table.public
    waited_for = () if public.is_awaited else (*public.awaited, *public.yet_to_agree)
    seats = [seat for seat in waited_for if seat in public.may_vote_out]
    turn = public.turn, seats[:1]
    never: object = None
    nudged_in, set_nudged_in = ft.use_state(never)
    slow_in, set_slow_in = ft.use_state(never)
    wait = turn, nudged_in == turn

    async def wait_long() -> None:
        if seats:
            await asyncio.sleep(SLOW_SECONDS)
            set_slow_in(wait)

    def nudge() -> None:
        set_nudged_in(turn)
        ui.run(table.react(NUDGE))

    use_task(ui, wait_long, [wait])
    if slow_in != wait:
        return None
    if nudged_in == turn or seats[0] not in table.present:
        return _vote(ui, table, seats[0], _("Yes"))
    return strip(_("{player} is taking a while.").format(player=_name_at(table, seats[0])), _("Nudge"), nudge)


def _name_at(table: RemoteTable, seat: Seat) -> str:
    return player.name if (player := table.public.players[seat]) else ""


def _vote(ui: Ui, table: RemoteTable, seat: Seat, label: str) -> ft.Control:
    words = _("Has {player} left? A bot can play that seat.").format(player=_name_at(table, seat))
    return strip(words, label, lambda: ui.run(table.send(actions.VoteOut(seat))))


async def _answer(ui: Ui, table: RemoteTable, latecomer: Latecomer, title: str) -> None:
    def admit(seat: Seat) -> Choice:
        is_partner = seat.partner is table.public.seat
        label = _("As my partner, in place of {bot}") if is_partner else _("Against me, in place of {bot}")
        send = partial(table.send, actions.Admit(latecomer.ticket, seat))
        return Option(label.format(bot=_name_at(table, seat)), send)

    seats = [seat for seat in SEATS if (player := table.public.players[seat]) and player.bot]
    decline = Option(_("No"), partial(table.send, actions.Decline(latecomer.ticket)))
    await ui.prompts.offer(title, _("They take over its tiles."), [*map(admit, seats), decline])
