"""A code to read out, with its QR code and link."""

from __future__ import annotations

import flet as ft

from app.state.app import App
from app.texts import _
from app.widgets import kit, sharing, theme
from app.widgets.qr_code import QrCode


def invitation(app: App, title: str, code: str, link: str) -> ft.Control:
    words = [
        kit.muted(title),
        kit.named(
            _("Code {code}").format(code=" ".join(code)), kit.figure(code, 32, theme.ACCENT), container=True
        ),
        kit.button(_("Share the link"), lambda: app.run(sharing.share(app, link)), size=15, fill=theme.KEY),
    ]
    return kit.card(kit.row([kit.column(words, 6, expand=True), QrCode(link, 132)], 12), 12)
