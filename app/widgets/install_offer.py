"""The offer to install Bones, which stands from the first finished match until it is answered."""

from __future__ import annotations

from collections.abc import Callable

import flet as ft

from app import routes
from app.device import web_page
from app.state.app import App
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import use_check, watch


def use_install_offer(app: App) -> list[ft.Control]:
    """The offer's card, or nothing."""
    watch(app.matches, app.preferences)

    async def is_due() -> bool:
        can_install = await web_page.install_way() in ("prompt", "home_screen", "dock")
        return can_install and bool(await app.matches.finished_ids())

    due = use_check(app, is_due, [app.matches.revision])
    if not due or app.preferences.now.install_answered:
        return []
    return [
        suggestion(
            _("Install Bones, to keep your matches safe"),
            lambda: app.run(_install(app)),
            lambda: app.run(app.preferences.set(install_answered=True)),
        )
    ]


def suggestion(label: str, accept: Callable[[], object], decline: Callable[[], object]) -> ft.Control:
    card = kit.link_card(kit.text(label, 15, weight=kit.MEDIUM), label, accept)
    close = kit.icon_button(ft.Icons.CLOSE, _("No thanks"), decline, theme.MUTED)
    return kit.row([ft.Container(card, expand=True), close], 0)


async def _install(app: App) -> None:
    if await web_page.install_way() == "prompt":
        await web_page.prompt_to_install()
    else:
        app.navigator.open(routes.INSTALL)
    await app.preferences.set(install_answered=True)
