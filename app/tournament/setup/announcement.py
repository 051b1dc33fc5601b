"""The line that the board and the teams' pages show."""

from __future__ import annotations

import flet as ft

from app import routes
from app.state.drafts import AnyText
from app.state.ui import Ui
from app.texts import _
from app.tournament.base_desk import Desk
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import name_field
from core.match.names import visible
from core.text.direction import tidy_name
from core.tournament.events import Announce
from core.tournament.limits import MAX_ANNOUNCEMENT


@ft.component
def AnnouncementScreen(ui: Ui, desk: Desk) -> ft.Control:
    showing, parent = desk.state.settings.announcement, routes.desk(desk.id)
    typed, set_typed = use_draft(ui, f"{parent}/announcement", AnyText, showing)

    async def announce(text: str) -> None:
        if text != desk.state.settings.announcement:
            await desk.change(Announce(text, **desk.stamp()))
        ui.navigator.back(parent)

    show = use_once(ui, lambda: announce(visible(tidy_name(typed))))
    take_down = use_once(ui, lambda: announce(""))
    field = name_field(
        _("Announcement"), typed, theme.INK, set_typed, MAX_ANNOUNCEMENT, multiline=True, min_lines=2
    )
    about = kit.muted(_("It shows on the TV board and on each team’s page, until you take it down."))
    parts = [title_bar(ui, _("Announcement"), parent=parent), kit.scrolling([about, kit.card(field)])]
    parts += [kit.button(_("Take it down"), take_down)] if showing else []
    return frame(ui.display, [*parts, kit.main_button(_("Show it"), show)])
