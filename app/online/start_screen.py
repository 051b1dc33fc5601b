"""Play online: make a table, or give a code."""

from __future__ import annotations

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.house_rules import HouseRulesCard, HouseRulesScreen
from app.widgets.name_form import name_field
from app.widgets.server_card import ServerCard, use_server
from core.match.names import typed_name
from core.table.public import CODE_LENGTH, CODE_LETTERS, tidy_code
from core.text.direction import tidy_name


@ft.component
def OnlineScreen(ui: Ui, path: tuple[str, ...]) -> ft.Control:
    status = use_server(ui)
    name, set_name = ft.use_state(ui.preferences.now.own_name)
    typed_code, set_code = ft.use_state("")
    code, invitation = tidy_code(typed_code), routes.in_text(typed_code)

    async def create() -> None:
        from app.client.server import Server
        from app.online.seats import create_table

        if await remember_name(ui, name):
            made = await create_table(ui, Server(status.address), tidy_name(name), ui.preferences.now.rules)
            ui.navigator.replace(routes.by_code(made))

    async def enter() -> None:
        if not invitation and (len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS)):
            await ui.tell(
                _("That isn’t a code"),
                _("A code has {n} letters and digits. Check it and try again.").format(n=CODE_LENGTH),
            )
            return
        await ui.preferences.set(own_name=tidy_name(name))
        ui.navigator.replace(invitation or routes.by_code(code, server=ui.preferences.now.server))

    on_create, on_enter = use_once(ui, create), use_once(ui, enter)
    if path == ("rules",):
        return kit.keyed("rules", HouseRulesScreen(ui, ()))
    up = status.answered
    code_field = name_field(
        _("Code or link"),
        typed_code,
        theme.ACCENT,
        set_code,
        longest=routes.LONGEST_LINK,
        expand=True,
        on_submit=lambda _event: on_enter(),
        enable_suggestions=False,
    )
    can_find = invitation or (up and code)
    find = kit.button(
        _("Find it"), on_enter if can_find else None, fill=theme.TEAM_FILL[1], width=120, height=54
    )
    join = kit.card(kit.column([kit.heading(_("Join or watch"), 16), kit.row([code_field, find])]))
    name_card = kit.card(kit.column([name_field(_("Your name"), name, theme.INK, set_name)]))
    if not (up or ui.known_server):
        choices = kit.scrolling([ServerCard(ui, status, words=_ways_to_play()), join])
        return kit.keyed("no server", frame(ui.display, [title_bar(ui, _("Play online")), choices]))
    # Keyed, so that an address that is being typed stays when the card moves up.
    server = kit.column([ServerCard(ui, status)], key="server")
    forms = kit.column([name_card, join, HouseRulesCard(ui, f"{routes.ONLINE}/rules")], key="forms")
    body = kit.scrolling([server, forms] if status.failed else [forms, server])
    parts = [
        title_bar(ui, _("Play online")),
        body,
        kit.main_button(_("Make a table"), on_create if up else None),
    ]
    return kit.keyed("online", frame(ui.display, parts))


def _ways_to_play() -> list[ft.Control]:
    ways = [
        _("Invited? Open the link that you were sent, or paste it below."),
        _("Inviting? Download Bones on a laptop, start it, and choose “Anyone with the link”."),
        _("All in one room? Keep score and Play need no server."),
    ]
    return [kit.heading(_("To play online, someone runs a server"), 18), *(kit.text(way, 15) for way in ways)]


async def remember_name(ui: Ui, typed: str) -> bool:
    """False, once the person has been told, if there is no name."""
    if not typed_name(typed):
        await ui.tell(_("What’s your name?"), _("The others at the table need something to call you."))
        return False
    await ui.preferences.set(own_name=tidy_name(typed))
    return True
