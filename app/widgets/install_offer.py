"""The offer to install Bones, which stands from the first finished match until it is answered."""

from __future__ import annotations

from collections.abc import Callable

import flet as ft

from app import routes
from app.device import web_page
from app.state.matches import MatchStore
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import use_check, watch


def use_install_offer(ui: Ui, matches: MatchStore) -> list[ft.Control]:
    """The offer's card, or nothing."""
    watch(matches, ui.preferences)

    async def is_due() -> bool:
        can_install = await web_page.install_way() in ("prompt", "home_screen", "dock")
        return can_install and bool(await matches.finished_ids())

    due = use_check(ui, is_due, [matches.revision])
    if not due or ui.preferences.now.install_answered:
        return []
    return [
        suggestion(
            _("Install Bones, to keep your matches safe"),
            lambda: ui.run(_install(ui)),
            lambda: ui.run(ui.preferences.set(install_answered=True)),
        )
    ]


def suggestion(label: str, accept: Callable[[], object], decline: Callable[[], object]) -> ft.Control:
    card = kit.link_card(kit.text(label, 15, weight=kit.MEDIUM), label, accept)
    close = kit.icon_button(ft.Icons.CLOSE, _("No thanks"), decline, theme.MUTED)
    return kit.row([ft.Container(card, expand=True), close], 0)


async def _install(ui: Ui) -> None:
    if await web_page.install_way() == "prompt":
        await web_page.prompt_to_install()
    else:
        ui.navigator.open(routes.INSTALL)
    await ui.preferences.set(install_answered=True)
