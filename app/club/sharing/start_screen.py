"""Starting a club, and opening a link or a file that another member sent."""

from __future__ import annotations

import flet as ft

from app import routes
from app.club.job import ClubJob
from app.club.sharing.membership import start_club, tonight
from app.club.sharing.own_matches import is_for_a_club
from app.device import services
from app.state.club import ClubFile
from app.state.prompts import Option
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.name_form import name_field
from core.club.seasons import began_at
from core.documents.device import parcels
from core.errors import FileTooLarge
from core.match.names import typed_name
from core.text import json_text


@ft.component
def StartScreen(job: ClubJob) -> ft.Control:
    name, set_name = use_draft(job, "club-name", str, "")
    me, set_me = ft.use_state(job.preferences.now.own_name)

    async def start() -> None:
        since: float | None = tonight()
        if earlier := await earlier_matches(job, tonight()):
            options = [
                Option(_("Count them too"), 0.0, theme.ACCENT_FILL),
                Option(_("Start from today"), tonight()),
            ]
            since = await job.prompts.ask(
                earlier_matches_title(earlier), options, text=_("Every member will see them.")
            )
        if since is not None:
            await start_club(job, typed_name(name), job.players.now.name_of(typed_name(me)), since)

    on_start = use_once(job, start)
    form = [
        kit.heading(_("Start one"), 16),
        name_field(_("The club’s name"), name, theme.INK, set_name),
        name_field(_("Your name"), me, theme.INK, set_me),
        kit.button(_("Start the club"), on_start if typed_name(name) else None, fill=theme.ACCENT_FILL),
    ]
    about = _("Every member’s phone holds the same matches and the same ladder, with or without Wi-Fi.")
    body = [kit.text(about), kit.card(kit.column(form)), OpenCard(job, _("Join one"))]
    return frame(job.display, [title_bar(job, _("The club"), parent=routes.LADDER), kit.scrolling(body)])


async def earlier_matches(job: ClubJob, since: float) -> int:
    return sum(is_for_a_club(one) and began_at(one) < since for one in await job.matches.summaries())


def earlier_matches_title(count: int) -> str:
    return ngettext("This phone has {n} earlier match", "This phone has {n} earlier matches", count)


@ft.component
def OpenCard(job: ClubJob, title: str) -> ft.Control:
    """An installed app on an iPhone isn't opened by a link, so the link is pasted in."""
    link, set_link = ft.use_state("")

    async def open_link() -> None:
        if route := routes.in_text(link):
            job.navigator.open(route)
        else:
            await job.tell(_("That isn’t a club’s link"), _("Ask a member to tap “Invite a member”."))

    parts = [
        kit.heading(title, 16),
        kit.muted(_("Scan a member’s QR code with the camera, or paste their link here.")),
        name_field(_("The link"), link, theme.INK, set_link, 2 * parcels.MAX_LINK),
        kit.row(
            [
                kit.button(_("Open a file"), lambda: job.run(open_file(job)), expand=True),
                kit.button(
                    _("Open the link"),
                    (lambda: job.run(open_link())) if link.strip() else None,
                    fill=theme.KEY,
                    expand=True,
                ),
            ]
        ),
    ]
    return kit.card(kit.column(parts))


async def open_file(job: ClubJob) -> None:
    for _name, data in (await services.pick_files(parcels.MAX_FILE_BYTES))[:1]:
        if data is None:
            raise FileTooLarge(megabytes=parcels.MAX_FILE_BYTES // json_text.MEGABYTE)
        job.club_files[:] = [ClubFile(json_text.parse(json_text.decode(data)))]
        job.navigator.open(routes.RESULTS)
