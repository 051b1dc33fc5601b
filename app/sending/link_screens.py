"""Where a link comes in: pasting one, and visiting the server that it names."""

from __future__ import annotations

import asyncio
from urllib.parse import unquote

import flet as ft

from app import routes
from app.application import App
from app.client.address import tidy_address
from app.client.errors import RefusedError, UnreachableError
from app.device import services, web_page
from app.state.navigator import HOME
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_task
from app.widgets.name_form import name_field
from app.widgets.server_card import blocked_words
from core.text.links import app_link, is_blocked

_RETRY_SECONDS = 4


@ft.component
def PasteScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    """A tapped link opens the browser, and never an app that is installed on an iPhone."""
    text, set_text = ft.use_state("")

    async def open_copied() -> None:
        if route := routes.in_text((await services.copied_text())[: routes.LONGEST_LINK]):
            app.navigator.replace(route)

    async def open_typed() -> None:
        if route := routes.in_text(text):
            app.navigator.replace(route)
        else:
            await app.tell(_("That isn’t a Bones link"), _("Copy the whole link, and paste it again."))

    def on_open(*_event: object) -> None:
        app.run(open_typed())

    use_task(app, open_copied)
    body = [
        kit.text(_("Copy the link that you were sent, and paste it here.")),
        name_field(_("The link"), text, theme.INK, set_text, routes.LONGEST_LINK, on_submit=on_open),
    ]
    go = kit.main_button(_("Open the link"), on_open if text.strip() else None)
    return frame(
        app.display, [title_bar(app, _("Open a link")), kit.scrolling([kit.card(kit.column(body))]), go]
    )


@ft.component
def VisitScreen(app: App, path: tuple[str, ...]) -> ft.Control:
    page, route = web_page.facts(), "/".join(("", *path[1:]))
    address = tidy_address(unquote(path[0])) if path else None
    address = page.server or page.url if address == page.url else address
    room_page = unquote(path[2]) if path[1:2] == ("page",) and len(path) == 3 else ""
    connecting: tuple[str, str] | None = None
    message, set_message = ft.use_state(connecting)
    can_go_on, set_can_go_on = ft.use_state(False)

    def go_on() -> None:
        app.navigator.replace(
            routes.on_server(route, "" if address == page.server else address or "") or HOME
        )

    async def visit() -> None:
        if address is None:
            return set_message((_("That isn’t a Bones link"), _("Copy the whole link, and paste it again.")))
        if address == page.url and not page.server:  # A link to this very site names no server.
            return app.navigator.replace(route or HOME)
        while not is_blocked(page.url, address):
            try:
                advice = await _arrive(app, address, is_chosen=not route)
            except (UnreachableError, RefusedError) as trouble:
                is_named = isinstance(trouble, UnreachableError) and trouble.while_retrying()
                set_message(trouble.explain() if is_named else _nothing_answers(address))  # type: ignore[arg-type]
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            if not (advice or room_page):
                return go_on()
            set_message(advice or (_("That page opens in the browser"), address))
            return set_can_go_on(True)
        return None

    use_task(app, visit, [path])
    body: list[ft.Control] = [kit.text(_("Connecting…"))]
    if address and is_blocked(page.url, address):
        body = blocked_words(address, room_page or f"#{route}")
    elif message:
        body = [kit.announced(kit.heading(message[0], 18)), kit.text(message[1], 15)]
        if address and page.lasting_url and not can_go_on:  # Its server lets no other copy call it.
            label, there = _("Open {address}"), app_link(address, route, page.lasting_url)
            body.append(kit.button(label.format(address=page.lasting_url), lambda: None, url=there))
    onward = (
        kit.main_button(_("Open it"), lambda: None, url=f"{address}{room_page}")
        if room_page
        else kit.main_button(_("Try it anyway"), go_on)
    )
    parts = [title_bar(app, _("Open a link")), kit.scrolling([kit.card(kit.column(body, 8))])]
    return frame(app.display, [*parts, onward] if can_go_on else parts)


async def _arrive(app: App, address: str, *, is_chosen: bool) -> tuple[str, str] | None:
    """Gives what must be updated, if anything. The server last visited is the one for new tables."""
    from app.client.server import Server  # The screen is drawn first: httpx takes a while to import.
    from app.sending.following import follow

    server = Server(address)
    advice = await server.release_advice()
    left = await follow(app, server, set())
    # An invitation doesn't take a copy of the app from the server that it came with.
    came_with = web_page.facts().server
    if is_chosen or not came_with or app.known_server in left:
        await app.preferences.set(server="" if address == came_with else address)
    if is_chosen:
        app.prompts.notify_briefly(_("Connected."))
    return advice


def _nothing_answers(address: str) -> tuple[str, str]:
    text = _(
        "The server at {address} has stopped or moved, or it isn’t Bones. Check the Wi-Fi, or ask for a new "
        "link. Nothing on this device is lost."
    )
    return _("No Bones answers at this link"), text.format(address=address)
