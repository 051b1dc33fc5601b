"""Can a phone in the hall reach this server?"""

from __future__ import annotations

import asyncio
import contextlib

import flet as ft

from app import routes
from app.client.errors import UnreachableError
from app.client.server import new_id
from app.state.ui import Ui
from app.texts import _
from app.tournament.remote_desk import RemoteDesk
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_task
from app.widgets.invitations import offer_to_let_in, phones_kept_out, use_link
from app.widgets.qr_code import QrCode
from core import codec
from core.messages.tournaments import Reached

_POLL_SECONDS = 1.5


@ft.component
def HallCheckScreen(ui: Ui, desk: RemoteDesk) -> ft.Control:
    nonce = ft.use_memo(lambda: new_id()[:6], [])
    reached, set_reached = ft.use_state(False)
    link = use_link(ui, desk.server, f"t/{desk.code}/check/{nonce}")

    async def wait_for_a_phone() -> None:
        while True:
            with contextlib.suppress(UnreachableError):
                if codec.read(Reached, await desk.call("GET", f"check/{nonce}")).reached:
                    return set_reached(True)
            await asyncio.sleep(_POLL_SECONDS)

    use_task(ui, wait_for_a_phone)
    title = title_bar(ui, _("Hall check"), parent=routes.desk(desk.id))
    if link is None:
        return frame(ui.display, [title, kit.text(_("Connecting…"))])
    if not link:
        let_in = kit.main_button(_("Let phones in"), lambda: ui.run(offer_to_let_in(ui, desk.server)))
        return frame(ui.display, [title, kit.text(phones_kept_out()), let_in])
    causes = [
        _("The laptop’s firewall blocks Bones. Allow it, on public networks too."),
        _("The Wi-Fi keeps its clients apart. Turn off “client isolation”, or avoid the guest network."),
        _("The phone left a Wi-Fi that has no internet. Choose “stay connected”, or turn off mobile data."),
    ]
    verdict = kit.heading(
        _("A phone got through.") if reached else _("Scan this with a phone on the hall’s Wi-Fi."),
        20,
        theme.ACCENT,
        text_align=kit.CENTRE,
    )
    body = [
        kit.announced(verdict),
        kit.row([QrCode(link, 240)], alignment=ft.MainAxisAlignment.CENTER),
        kit.muted(link, text_align=kit.CENTRE),
    ]
    if not reached:
        body.append(
            kit.card(
                kit.column(
                    [kit.heading(_("If nothing happens"), 16), *(kit.text(cause, 15) for cause in causes)]
                )
            )
        )
    return frame(ui.display, [title, kit.scrolling(body)])
