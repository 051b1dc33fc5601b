"""Teams typed, pasted or opened from a file, with a preview before anything is added."""

from __future__ import annotations

import asyncio
from random import SystemRandom

import flet as ft

from app import routes
from app.client.errors import UnreachableError
from app.client.server import Server
from app.device import services
from app.state.app import App
from app.texts import _, explain, ngettext, translated
from app.tournament.desk import Desk
from app.tournament.remote_desk import RemoteDesk
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, use_task
from app.widgets.long_list import Item, LongList
from app.widgets.name_form import name_field
from core import roster as rosters
from core.club.players import fold
from core.errors import FileTooLarge, Refusal
from core.formats.json_text import MEGABYTE
from core.formats.roster_json import read_roster_json
from core.record import Pair
from core.roster import Roster
from core.tournament.events import AddTeams
from core.tournament.pairing import pair_at_random

_TYPING_PAUSE_SECONDS = 0.3


@ft.component
def AddTeamsScreen(app: App, desk: Desk) -> ft.Control:
    typed, set_typed = ft.use_state("")
    nothing: Roster | str = ""
    read, set_read = ft.use_state(nothing)
    here, set_here = ft.use_state(False)
    parent = routes.desk(desk.id)

    async def read_typed() -> None:
        await asyncio.sleep(_TYPING_PAUSE_SECONDS)
        try:
            set_read(rosters.read_text(typed) if typed.strip() else "")
        except Refusal as refusal:
            set_read(explain(refusal))

    async def open_file() -> None:
        for _name, data in (await services.pick_files(rosters.MAX_BYTES))[:1]:
            set_read(await _read_file(app, desk, data))

    async def add() -> None:
        if isinstance(read, Roster):
            await desk.change(AddTeams(read.teams, here, **desk.stamp()))
            app.navigator.back(parent)

    def pair_up() -> None:
        set_read(Roster(pair_at_random(teams, SystemRandom(), lone_names=True), ()))

    use_task(app, read_typed, [typed])
    on_add = use_once(app, add)
    field = name_field(
        _("One team a line"),
        typed,
        theme.INK,
        set_typed,
        longest=rosters.MAX_BYTES,
        multiline=True,
        min_lines=3,
        max_lines=app.display.by_height(3, 6, 10),
        hint_text=_("Ana & Cruz\nBravo, Ben, Dee"),
    )
    tools = [
        kit.chip(_("Open a file"), lambda: app.run(open_file())),
        kit.chip(_("Check them in"), lambda: set_here(not here), chosen=here),
    ]
    notes: list[ft.Control] = []
    teams = read.teams if isinstance(read, Roster) else ()
    if isinstance(read, Roster):
        notes = [kit.text(warning, 15, theme.ALERT) for warning in _warnings(desk, read)]
        if sum(not all(pair.players) for pair in teams) > 1:
            notes.insert(0, kit.button(_("Pair the single players at random"), pair_up))
    elif read:
        notes = [kit.text(read, 15, theme.ALERT)]
    label = ngettext("Add {n} team", "Add {n} teams", len(teams)) if teams else _("Add")
    preview = LongList(
        [_preview(number, pair) for number, pair in enumerate(teams, start=1)], notes, searchable=False
    )
    parts = [title_bar(app, _("Add teams"), parent=parent), field, kit.chips(tools), preview]
    return frame(app.display, [*parts, kit.main_button(label, on_add if teams else None)])


async def _read_file(app: App, desk: Desk, data: bytes | None) -> Roster | str:
    try:
        if data is None:
            raise FileTooLarge(megabytes=rosters.MAX_BYTES // MEGABYTE)
        return rosters.read_roster(data)
    except rosters.NeedsServer as refusal:
        server = desk.server if isinstance(desk, RemoteDesk) else Server(app.server_address)
        try:
            return read_roster_json(await server.call("POST", "rosters", data))
        except UnreachableError:
            return explain(refusal)
    except Refusal as refusal:
        return explain(refusal)


def _warnings(desk: Desk, roster: Roster) -> list[str]:
    def names(pair: Pair) -> list[str]:
        return [name for name in (pair.name, *pair.players) if name]

    listed = {fold(name) for team in desk.state.teams for name in names(team.pair)}
    again = [name for pair in roster.teams for name in names(pair) if fold(name) in listed]
    repeated = [_("Already in this tournament: {names}.").format(names=", ".join(again))] if again else []
    return [*repeated, *map(translated, roster.warnings)]


def _preview(number: int, pair: Pair) -> Item:
    def draw() -> ft.Control:
        players = " · ".join(filter(None, pair.players)) or _("no players named")
        words = kit.column([kit.text(pair.title, lines=1), kit.muted(players, 13, lines=1)], 0, expand=True)
        return kit.card(kit.row([kit.muted(str(number), width=30), words]), 8)

    return pair.title, draw
