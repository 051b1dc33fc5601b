"""Links for other devices. None is shown while only this computer could open it."""

from __future__ import annotations

import asyncio
import contextlib
from functools import partial

import flet as ft

from app.client.address import is_on_one_network
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.device import web_page
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import theme
from app.widgets.hooks import use_task
from app.widgets.sharing import share

_POLL_SECONDS = 3


def phones_kept_out() -> str:
    return _("Only this computer can join for now.")


def limit_of(link: str) -> str:
    """So that nobody sends a hall's address to a friend across town. Blank if anyone can open it."""
    return _("The link works only on this Wi-Fi.") if is_on_one_network(link) else ""


async def share_link(ui: Ui, link: str) -> None:
    await share(ui, link, if_copied=limit_of(link) and _("Copied. It works only on this Wi-Fi."))


def use_link(ui: Ui, server: Server, path: str) -> str | None:
    """Follows `Server.link`. None until the server has answered."""
    not_yet: str | None = None
    link, set_link = ft.use_state(not_yet)

    async def follow() -> None:
        while True:
            with contextlib.suppress(UnreachableError, RefusedError):
                set_link(await server.link(path))
            await asyncio.sleep(_POLL_SECONDS)

    use_task(ui, follow, [server.address, path])
    return link


async def show_link(ui: Ui, title: str, text: str, server: Server, path: str, *more: Choice) -> None:
    """`path` is a page of the server's, or a `#route` of the app."""
    from app.widgets.qr_code import QrCode  # Its library is slow to load.

    if link := await server.link(path):
        options: list[Choice] = [Option(_("Share the link"), partial(share_link, ui, link)), *more]
        text, picture = f"{text}\n{limit_of(link)}".strip(), partial(QrCode, link)
        if chosen := await ui.prompts.ask(title, options, text=text, dismiss=_("OK"), picture=picture):
            await chosen()
    elif await offer_to_let_in(ui, server, title, text, *more):
        await show_link(ui, title, text, server, path, *more)


async def offer_to_let_in(ui: Ui, server: Server, title: str = "", about: str = "", *more: Choice) -> bool:
    """True once phones can join."""
    page = web_page.facts()
    key = page.host_key if server.address == page.url else ""
    advice = "" if key else _("Whoever started Bones can let phones in, on the host’s page.")
    let_in: Choice = Option(
        _("Let in phones on this Wi-Fi"), partial(server.let_phones_in, key), theme.ACCENT_FILL
    )
    elsewhere: Choice = Option(_("Invite friends elsewhere"), _nothing, url=f"{page.url}host")
    chosen = await ui.prompts.ask(
        title or _("Let phones in"),
        [let_in, elsewhere, *more] if key else more,
        text=f"{about}\n{phones_kept_out()} {advice}".strip(),
        dismiss="" if key else _("OK"),
    )
    if chosen:
        await chosen()
    if chosen is not let_in.value:
        return False
    if not (base := await server.link()):
        await ui.tell(_("This computer is on no network"), _("Join the Wi-Fi, then try again."))
    return bool(base)


async def _nothing() -> None:
    """For an option that only opens a page."""
