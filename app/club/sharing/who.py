"""The one question on joining."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

import flet as ft

from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import name_field
from core.match.names import fold, typed_name

_OFFERED = 100


@ft.component
def WhoAreYou(
    ui: Ui, club: str, players: Sequence[str], join: Callable[[str], Coroutine[Any, Any, object]]
) -> ft.Control:
    typed, set_typed = ft.use_state("")
    chosen = ft.use_ref("")
    on_join = use_once(ui, lambda: join(chosen.current or ""))

    def choose(name: str) -> None:
        chosen.current = name
        on_join()

    name = typed_name(typed)
    name = next((one for one in players if fold(one) == fold(name)), name)
    offered = sorted((one for one in players if fold(name) in fold(one)), key=fold)[:_OFFERED]
    body = [
        kit.heading(_("Which of these is you?") if players else _("What is your name?"), 22),
        kit.chips([kit.chip(one, partial(choose, one)) for one in offered]),
        kit.muted(_("From today, this phone’s finished matches with names count in the club.")),
    ]
    field = name_field(
        _("Not here? Type your name") if players else _("Your name"), typed, theme.INK, set_typed
    )
    button = kit.main_button(_("Join the club"), partial(choose, name) if name else None)
    return frame(ui.display, [title_bar(ui, club), kit.scrolling(body), field, button])
