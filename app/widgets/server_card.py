"""Finding the server, and saying plainly when there is none."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft

from app import routes
from app.client.address import tidy_address
from app.client.errors import UnreachableError
from app.device import web_page
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import use_task
from app.widgets.name_form import name_field
from core.text.links import is_blocked

_RETRY_SECONDS = 4


@dataclass(frozen=True)
class ServerStatus:
    address: str
    answered: bool = False
    failed: bool = False
    advice: tuple[str, str] | None = None
    """Which of the app and the server must be updated."""


def code_and_address(ui: Ui, part: str) -> tuple[str, str]:
    """Of that part of a link. It is to its own server, whichever one this device has chosen."""
    (code, carried), page = routes.code_and_server(part), web_page.facts()
    named = tidy_address(carried)
    return code, named if named and named != page.url else page.server or ui.server_address


def use_server(ui: Ui) -> ServerStatus:
    """Keeps trying the server until it answers."""
    address = ui.server_address
    status, set_reach = ft.use_state(ServerStatus(address))

    async def probe() -> None:
        await asyncio.sleep(0.05)  # The screen is drawn first: httpx takes a while to import.
        from app.client.server import Server

        while address and not is_blocked(web_page.facts().url, address):
            try:
                advice = await Server(address).release_advice()
                return set_reach(ServerStatus(address, answered=True, advice=advice))
            except UnreachableError as trouble:
                advice = trouble.explain() if trouble.while_retrying() else None
                set_reach(ServerStatus(address, failed=True, advice=advice))
                await asyncio.sleep(_RETRY_SECONDS)
        return set_reach(ServerStatus(address, failed=True))

    use_task(ui, probe, [address])
    return status if status.address == address else ServerStatus(address)


@ft.component
def ServerCard(
    ui: Ui, status: ServerStatus, fixed: bool = False, words: Sequence[ft.Control] = ()
) -> ft.Control:
    """`fixed` is for a server that a link or a seat names. `words` stand in place of the status."""
    editing, set_editing = ft.use_state(False)
    typed = ft.use_memo(lambda: [ui.preferences.now.server], [])

    async def use_typed() -> None:
        address = tidy_address(typed[0]) if typed[0].strip() else ""
        if address is None:
            await ui.tell(
                _("That isn’t an address"), _("It looks like 192.168.1.20:8150 or https://club.example.")
            )
            return
        await ui.preferences.set(server=address)
        set_editing(False)

    has_none = not (fixed or status.answered or ui.known_server)
    parts = list(words) or _state(ui, status, has_none)
    if editing:
        field = name_field(
            _("Server address"),
            typed[0],
            theme.INK,
            lambda text: typed.__setitem__(0, text),
            longest=200,
            keyboard_type=ft.KeyboardType.URL,
        )
        parts += [field, kit.button(_("Use this server"), lambda: ui.run(use_typed()), fill=theme.KEY)]
    elif not fixed:
        label = _("Enter a server’s address") if has_none else _("Use another server")
        parts.append(kit.button(label, lambda: set_editing(True), size=15))
    return kit.card(kit.column(parts, 8))


def _state(ui: Ui, status: ServerStatus, has_none: bool) -> list[ft.Control]:
    if status.advice:
        return [kit.heading(status.advice[0], 18, theme.ALERT), kit.text(status.advice[1], 15)]
    if status.answered:
        is_chosen = bool(ui.preferences.now.server)
        return [kit.muted(_("Connected to {address}").format(address=status.address))] if is_chosen else []
    if not status.failed:
        return [kit.muted(_("Connecting…"))]
    if is_blocked(web_page.facts().url, status.address):
        return blocked_words(status.address, f"#{ui.navigator.route}")
    why = _("This needs a Bones server. Keep score and Play work without one.")
    if not has_none:
        why = (
            _("Nothing answers at {address}. Bones keeps trying.").format(address=status.address) + " " + why
        )
    return [kit.heading(_("No server in reach"), 18, theme.ALERT), kit.text(why, 15)]


def blocked_words(address: str, path: str) -> list[ft.Control]:
    why = _(
        "This page is secure (https), so the browser won’t let it call {address}. Open Bones there instead."
    )
    label = _("Open {address}").format(address=address)
    return [
        kit.text(why.format(address=address)),
        kit.button(label, lambda: None, fill=theme.ACCENT_FILL, url=address + path),
    ]
