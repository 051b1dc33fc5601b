"""An online table before the first deal: invite, choose seats, begin."""

from __future__ import annotations

from functools import partial

import flet as ft

from app.online.job import OnlineJob
from app.online.table.invitation import Invitation
from app.online.table.menu import open_menu
from app.online.table.remote_table import RemoteTable
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.choices import choices
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_awake_screen, use_once
from app.wording.names import bot_levels
from app.wording.rules import house_rules
from core.match.seats import SEATS, TEAMS, Seat, Team
from core.messages import table_actions as actions

_TIMERS = (None, 20, 45, 90)


@ft.component
def LobbyScreen(job: OnlineJob, table: RemoteTable) -> ft.Control:
    use_awake_screen(job)
    public = table.public
    hosting = table.own_seat is not None and table.own_seat is public.host
    empty = [seat for seat in SEATS if public.players[seat] is None]

    async def fill_with_bots() -> None:
        for seat in empty:
            await table.send(actions.SeatBot(seat, "club"))

    on_fill, on_begin = use_once(job, fill_with_bots), use_once(job, lambda: table.send(actions.Begin()))

    def team_card(team: Team) -> ft.Control:
        title = kit.heading((public.fixture or (_("Team 1"), _("Team 2")))[team], 16, theme.TEAM_INK[team])
        return kit.card(
            kit.column([title, kit.row([_seat(job, table, seat, hosting) for seat in team.seats], 8)], 8), 12
        )

    timers = {seconds: _timer_label(seconds) for seconds in _TIMERS}
    if hosting:
        timer = choices(
            _("Turn timer"),
            timers,
            public.timer,
            lambda seconds: job.run(table.send(actions.SetTimer(seconds))),
        )
    else:
        timer = kit.muted(_("Turn timer") + ": " + _timer_label(public.timer))
    body = [
        Invitation(job, table.server, public.code),
        *(
            [kit.text(_("A tournament match: sit under your own team’s name."), 15, theme.ACCENT)]
            if public.fixture
            else []
        ),
        *map(team_card, TEAMS),
        kit.muted(house_rules(public.rules)),
        timer,
    ]
    if public.can_begin:
        main = kit.main_button(_("Begin"), on_begin)
    elif public.may_fill_seats and empty and not public.fixture:
        main = kit.main_button(_("Fill the empty seats with bots"), on_fill, fill=theme.KEY, size=17)
    else:
        main = kit.main_button(
            _("Waiting for players") if empty else _("Waiting for the host"), None, size=17
        )
    menu = kit.more_button(lambda: job.run(open_menu(job, table)))
    return frame(
        job.display,
        [title_bar(job, _("Table {code}").format(code=public.code), menu), kit.scrolling(body), main],
    )


def _timer_label(seconds: int | None) -> str:
    return _("{n} s").format(n=seconds) if seconds else _("None")


def _seat(ui: Ui, table: RemoteTable, seat: Seat, hosting: bool) -> ft.Control:
    player = table.public.players[seat]
    if player is None:
        name, notes = _("Empty seat"), [_("tap to sit here") if table.token else ""]
    else:
        name = player.name
        notes = [
            _("you") if seat is table.own_seat else table.seat_note(seat),
            _("host") if seat is table.public.host else "",
        ]
        notes.append(bot_levels().get(player.bot or "", ""))
    note = " · ".join(filter(None, notes))
    ink = theme.TEAM_INK[seat.team] if player else theme.MUTED
    inside = kit.column([kit.text(name, 17, ink, lines=1, weight=kit.MEDIUM), kit.muted(note or " ", 13)], 2)
    options = _seat_options(table, seat, hosting)
    tap = partial(_ask_about_seat, ui, table, name, options) if options else None
    spoken = _("Seat {n}: {who}").format(n=seat + 1, who=", ".join(filter(None, [name, note])))
    return kit.pressable(kit.named(spoken, inside), tap, fill=theme.KEY, radius=12, padding=12, expand=True)


def _seat_options(table: RemoteTable, seat: Seat, hosting: bool) -> list[Option[actions.Action]]:
    player = table.public.players[seat]
    if table.own_seat in (None, seat):
        return []
    no_person = player is None or player.bot is not None
    options: list[Option[actions.Action]] = []
    if no_person or hosting:
        options.append(Option(_("Sit here"), actions.Sit(seat), theme.ACCENT_FILL))
    if no_person and hosting and not table.public.fixture:
        options += [Option(label, actions.SeatBot(seat, level)) for level, label in bot_levels().items()]
    if player and hosting:
        options.append(Option(_("Remove from the table"), actions.Remove(seat)))
    return options


def _ask_about_seat(ui: Ui, table: RemoteTable, title: str, options: list[Option[actions.Action]]) -> None:
    async def ask() -> None:
        if action := options[0].value if len(options) == 1 else await ui.prompts.ask(title, options):
            await table.send(action)

    ui.run(ask())
