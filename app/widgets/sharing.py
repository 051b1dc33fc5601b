"""Handing a text, a picture, or a file to other people."""

from __future__ import annotations

from app.device import services
from app.state.ui import Ui
from app.texts import _


async def share(
    ui: Ui, text: str, png: bytes | None = None, *, if_copied: str = "", with_text: bool = False
) -> None:
    """`with_text`: the text must go too, also where a picture can only be saved."""
    match await services.share(text, png):
        case "copied":
            ui.prompts.notify_briefly(if_copied or _("Copied. Paste it anywhere."))
        case "downloaded" if with_text:
            await share(ui, text, if_copied=_("The picture is in your downloads, and the link is copied."))
        case "downloaded":
            ui.prompts.notify_briefly(_("The picture is in your downloads."))
        case "unavailable":
            await ui.tell(_("This device can’t share it"), text)


async def save_file(ui: Ui, name: str, mime: str, data: bytes) -> bool:
    """True if it left the app as a file."""
    result = await services.save_file(name, mime, data)
    if result == "copied":
        text = _("Bones can’t save files here. Paste it into a note or a message to keep it.")
        await ui.tell(_("Copied as text"), text)
    elif result == "unavailable":
        await ui.tell(_("This device can’t save the file"))
    return result in ("downloaded", "shared")
