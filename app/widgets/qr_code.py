"""A link as a QR code, made on the device so that a private link never leaves it."""

from __future__ import annotations

import flet as ft
import segno

from app.texts import _
from app.widgets.hooks import memo


@memo
@ft.component
def QrCode(link: str, size: float) -> ft.Control:
    # A fixed mask skips the search for the best one, which is most of the work.
    code = segno.make_qr(link, error="m", mask=0)
    # As text: in a browser with no ImageDecoder, such as any on plain HTTP, Flutter draws nothing for bytes.
    picture = code.png_data_uri(scale=8, border=3).partition(",")[2]
    return ft.Image(picture, width=size, height=size, border_radius=8, semantics_label=_("QR code"))
