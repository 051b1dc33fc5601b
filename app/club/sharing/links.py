"""What a member hands to others: an invitation, tonight's results, or the whole club as a file."""

from __future__ import annotations

import contextlib
from datetime import datetime
from functools import partial

from app import routes
from app.client.address import is_this_device
from app.client.errors import RefusedError, UnreachableError
from app.club.job import ClubJob
from app.device import web_page
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import theme
from app.widgets.sharing import save_file, share
from core.documents.device import parcels
from core.documents.device.copy import Copy

_QR_ROOM = 600
"""More characters make a code too fine to scan from a phone's screen."""
_LONGEST_LINK = 8000


async def send_results(job: ClubJob, copy: Copy, picture: bytes | None = None) -> None:
    start = await _start_of_link(job)
    if start and (data := parcels.link_of(copy, _LONGEST_LINK - len(start))):
        words = _("The latest results of {club}. Open this to bring your ladder up to date:")
        await share(job, f"{words.format(club=copy.membership.name)}\n{start}{data}", picture, with_text=True)
    else:
        if picture:
            await share(job, copy.membership.name, picture)
        text = _("They won’t go in a link. Send the file to the others, and they open it under “The club”.")
        options: list[Choice] = [Option(_("Send the file"), partial(send_file, job, copy), theme.ACCENT_FILL)]
        await job.prompts.offer(_("The results go as a file"), text, options)


async def send_file(job: ClubJob, copy: Copy) -> None:
    name = f"bones-club-{datetime.now().astimezone():%Y-%m-%d}.json"
    await save_file(job, name, "application/json", parcels.file_of(copy))


async def show_own_link(
    job: ClubJob, copy: Copy, title: str, text: str, *more: Choice, hands_on: bool = False
) -> None:
    """For a club that has no server: it names the club, and brings what little fits."""
    from app.widgets.qr_code import QrCode  # Its library is slow to load.

    if not (start := await _start_of_link(job)):
        await send_results(job, copy)
        return
    link = start + parcels.invitation_to(copy, _QR_ROOM, hands_on=hands_on)
    options: list[Choice] = [Option(_("Share the link"), partial(share, job, link)), *more]
    if chosen := await job.prompts.ask(
        title, options, text=text, dismiss=_("OK"), picture=partial(QrCode, link)
    ):
        await chosen()


async def _start_of_link(job: ClubJob) -> str:
    """Blank if the app is at no address that another device could open."""
    page, route = web_page.facts(), f"#{routes.RESULTS}/"
    base = page.url or job.known_server
    if job.known_server and (is_this_device(base) or page.lasting_url or not page.url):
        from app.client.server import Server  # httpx is slow to load.

        with contextlib.suppress(UnreachableError, RefusedError):
            # Results need no server, so only the copy of the app matters.
            base = (await Server(job.known_server).link("#")).partition("#")[0] or base
    return base and base + route
