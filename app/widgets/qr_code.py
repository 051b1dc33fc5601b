"""A link as a QR code, made on the device so that a private link never leaves it."""

from __future__ import annotations

import io

import flet as ft
import segno

from app.texts import _
from app.widgets.hooks import memo


@memo
@ft.component
def QrCode(link: str, size: float) -> ft.Control:
    picture = io.BytesIO()
    # A fixed mask skips the search for the best one, which is most of the work.
    segno.make_qr(link, error="m", mask=0).save(picture, kind="png", scale=8, border=3)
    return ft.Image(
        picture.getvalue(), width=size, height=size, border_radius=8, semantics_label=_("QR code")
    )
