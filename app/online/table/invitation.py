"""A code to read out, with its QR code and link."""

from __future__ import annotations

import flet as ft

from app import routes
from app.client.server import Server
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.invitations import limit_of, phones_kept_out, share_link, show_link, use_link
from app.widgets.qr_code import QrCode


@ft.component
def Invitation(ui: Ui, server: Server, code: str) -> ft.Control:
    path = f"#{routes.by_code(code)}"
    link = use_link(ui, server, path)
    title = _("Others join with this code")

    async def share() -> None:
        if link:
            await share_link(ui, link)
        else:
            await show_link(ui, _("Code {code}").format(code=code), title, server, path)

    words = [
        kit.muted(phones_kept_out() if link == "" else title),
        kit.named(
            _("Code {code}").format(code=" ".join(code)), kit.figure(code, 32, theme.ACCENT), container=True
        ),
        kit.button(_("Share the link"), lambda: ui.run(share()), size=15, fill=theme.KEY),
    ]
    picture = [QrCode(link, 132)] if link else []
    limit = [kit.muted(limit_of(link), 13)] if link and limit_of(link) else []
    return kit.card(kit.column([kit.row([kit.column(words, 6, expand=True), *picture], 12), *limit], 6), 12)
