"""The club's own page: inviting, sending and opening results, and leaving."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.client.server import Server
from app.club.confirming import confirm
from app.club.hooks import use_club
from app.club.job import ClubJob
from app.club.sharing import keeper, links
from app.club.sharing.join_screen import JoinScreen
from app.club.sharing.membership import Invitation, leave_club
from app.club.sharing.sending import calling
from app.club.sharing.start_screen import OpenCard, StartScreen, earlier_matches, earlier_matches_title
from app.club.sharing.status import status_line
from app.state.club_store import StoredClub
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.invitations import show_link
from core.documents.device import joining
from core.documents.device.copy import Copy


@ft.component
def ClubScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    copy = use_club(job)
    if len(path) > 1:
        return kit.keyed("/".join(path), JoinScreen(job, Invitation.in_route(job, path)))
    if not job.club.is_open:
        return kit.keyed("opening", frame(job.display, [title_bar(job, _("The club"))]))
    if copy is None or job.club.stored is None:
        return kit.keyed("start", StartScreen(job))
    if path == ("phones",) and copy.membership.key:
        return kit.keyed("phones", keeper.PhonesScreen(job, copy))
    if path == ("address",) and copy.membership.is_keeper:
        return kit.keyed("address", keeper.AddressScreen(job, copy))
    return kit.keyed("club", _page(job, copy, job.club.stored))


def _page(job: ClubJob, copy: Copy, stored: StoredClub) -> ft.Control:
    club = copy.membership
    rows: list[Choice] = [
        Option(_("Send the whole club"), partial(links.send_file, job, copy), icon=ft.Icons.UPLOAD_FILE)
    ]
    if club.code:
        rows.append(
            Option(_("A ladder for anyone to read"), partial(_show_ladder, job, copy), icon=ft.Icons.TV)
        )
    if club.key:
        rows.append(
            job.page_choice(_("Members’ phones"), f"{routes.SHARED_CLUB}/phones", ft.Icons.SMARTPHONE)
        )
    if club.is_keeper:
        rows.append(
            Option(_("Hand the club on"), partial(keeper.hand_on, job, copy), icon=ft.Icons.SWAP_HORIZ)
        )
        rows.append(job.page_choice(_("The club’s address"), f"{routes.SHARED_CLUB}/address", ft.Icons.HOME))

    def row(choice: Choice) -> ft.Control:
        icon = ft.Icon(choice.icon or ft.Icons.CIRCLE, color=theme.ACCENT)
        words = kit.row([icon, kit.text(choice.label, 17, expand=True)], 12)
        return kit.link_card(words, choice.label, lambda: job.run(_chosen(choice)))

    earlier = partial(_add_earlier, job, copy, stored.since)
    menu: list[Choice] = [
        Option(_("Count my earlier matches too"), earlier, icon=ft.Icons.HISTORY),
        Option(_("Leave the club"), partial(_leave, job, copy), icon=ft.Icons.LOGOUT, destroys=True),
    ]
    role = _("You look after this club.") if club.is_keeper else _("You are a member.")
    body = [
        kit.card(kit.column([kit.text(role), status_line(job, copy)], 2)),
        *map(row, rows),
        OpenCard(job, _("Open what a member sent")),
    ]
    more = kit.more_button(lambda: job.run(job.prompts.menu(club.name, "", menu)))
    invite = kit.main_button(_("Invite a member"), lambda: job.run(keeper.invite(job, copy)))
    return frame(
        job.display, [title_bar(job, club.name, more, parent=routes.LADDER), kit.scrolling(body, 8), invite]
    )


async def _chosen(choice: Choice) -> None:
    await choice.value()


async def _show_ladder(job: ClubJob, copy: Copy) -> None:
    async def opened() -> None:
        """The option's address does it all."""

    server = Server.of(copy.membership)
    async with calling(server) as call:
        path = (await joining.view(copy, call)).ladder
    here: Choice = Option(_("Open it here"), opened, theme.ACCENT_FILL, url=server.address + path)
    text = _("Anyone with this link can read the ladder, and can’t change it.")
    await show_link(job, copy.membership.name, text, server, path, here)


async def _add_earlier(job: ClubJob, copy: Copy, since: float) -> None:
    if not (earlier := await earlier_matches(job, since)):
        await job.tell(_("This phone has no earlier matches"))
    elif await job.prompts.ask(
        earlier_matches_title(earlier),
        [Option(_("Count them too"), True, theme.ACCENT_FILL)],
        text=_("Every member will see them."),
    ):
        await job.club.save(copy, since=0)


async def _leave(job: ClubJob, copy: Copy) -> None:
    text = _("The club leaves this phone. The matches that you kept stay in History.")
    if copy.membership.is_keeper:
        text += " " + _("You look after it, so hand it on first.")
    if copy.waiting:
        text += " " + _("What this phone hasn’t sent yet won’t reach the others.")
    if await confirm(job, _("Leave the club"), text, takes_away=True):
        await leave_club(job)
