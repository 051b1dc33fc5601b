"""Inviting, and what only the keeper does: shutting a phone out, handing the club on, and moving it."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import flet as ft

from app import routes
from app.client.address import tidy_address
from app.client.server import Server
from app.club.confirming import confirm
from app.club.job import ClubJob
from app.club.sharing.links import show_own_link
from app.club.sharing.membership import invitation_path, move_club
from app.club.sharing.sending import calling
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, use_task
from app.widgets.invitations import show_link
from app.widgets.long_list import Item, LongList
from app.widgets.name_form import name_field
from app.wording.times import when
from core.documents.device import joining
from core.documents.device.copy import Copy
from core.messages.club import Member

_LONGEST_ADDRESS = 200


async def invite(job: ClubJob, copy: Copy, text: str = "") -> None:
    title, text = _("Invite a member"), text or _("Whoever scans this joins the club, and can add matches.")
    if not copy.membership.code:
        return await show_own_link(job, copy, title, text)
    server = Server.of(copy.membership)
    async with calling(server) as call:
        path = invitation_path(copy.membership.code, (await joining.view(copy, call)).invitation)
        return await show_link(job, title, text, server, path)


async def hand_on(job: ClubJob, copy: Copy) -> None:
    club, title = copy.membership, _("Hand the club on")
    text = _(
        "Whoever scans this looks after the club from then on, and you stay a member. Show it to nobody else."
    )

    async def step_down() -> None:
        copy.membership = replace(copy.membership, is_keeper=False)
        await job.club.save(copy)

    if club.code:
        async with calling(Server.of(club)) as call:
            await joining.view(copy, call)  # The link has the key, so its server must first prove itself.
            await show_link(job, title, text, Server.of(club), invitation_path(club.code, club.key))
    else:
        # With no server, nothing else can tell this phone that it has happened.
        done: Choice = Option(_("They have scanned it"), step_down, theme.ACCENT_FILL)
        await show_own_link(job, copy, title, text, done, hands_on=True)


def _name_of(phone: Member) -> str:
    """A phone that joined under an earlier release was never asked, so it sends a guess and a "?"."""
    return phone.name.removesuffix("?") or _("No name")


@ft.component
def PhonesScreen(job: ClubJob, copy: Copy) -> ft.Control:
    not_yet: list[Member] | None = None
    phones, set_phones = ft.use_state(not_yet)

    async def fetch() -> None:
        async with calling(Server.of(copy.membership)) as call:
            set_phones(await joining.devices(copy, call))

    async def shut_out(phone: Member) -> None:
        text = _(
            "That phone can no longer add or fetch matches. The others stay in, "
            "and old invitations stop working."
        )
        if await confirm(
            job, _("Shut out {name}’s phone?").format(name=_name_of(phone)), text, takes_away=True
        ):
            async with calling(Server.of(copy.membership)) as call:
                await joining.shut_out(copy, call, partial(job.club.save, copy), phone.member)
            await job.club.note_edit()
            await fetch()

    async def revoke() -> None:
        text = _("Every invitation and the link to the ladder stop working. Members stay in.")
        if await confirm(job, _("Cancel the links"), text, takes_away=True):
            async with calling(Server.of(copy.membership)) as call:
                await joining.revoke_links(copy, call)
            await job.club.save(copy)
            await job.club.note_edit()
            job.prompts.notify_briefly(_("The old links no longer work."))

    def card(phone: Member) -> ft.Control:
        is_own, label = phone.member == copy.membership.member, _("Shut out")
        joined = _("Joined {date}").format(date=when(datetime.fromtimestamp(phone.joined, UTC).isoformat()))
        words = [
            kit.text(_name_of(phone), 17, weight=kit.MEDIUM),
            kit.muted(_("This phone") if is_own else joined, 13),
        ]
        if phone.name[1:].endswith("?"):
            words.append(kit.muted(_("The name is a guess, from its matches."), 13))
        button = kit.button(
            label,
            lambda: job.run(shut_out(phone)),
            name=f"{label}: {_name_of(phone)}",
            width=theme.scaled(104),
        )
        return kit.card(kit.row([kit.column(words, 2, expand=True), *([] if is_own else [button])]))

    use_task(job, lambda: job.retry_or_leave(fetch))
    items: list[Item] = [(phone.name, partial(card, phone)) for phone in phones or ()]
    parts = [
        title_bar(job, _("Members’ phones"), parent=routes.SHARED_CLUB),
        LongList(items, [] if phones is not None else [kit.muted(_("Connecting…"))]),
        kit.button(_("Cancel the links"), lambda: job.run(revoke())),
    ]
    return frame(job.display, parts)


@ft.component
def AddressScreen(job: ClubJob, copy: Copy) -> ft.Control:
    club = copy.membership
    now = Server.of(club).address if club.code else ""
    typed, set_typed = ft.use_state(job.known_server if club.trouble or job.known_server != now else "")

    async def move() -> None:
        if (address := tidy_address(typed)) is None:
            await job.tell(
                _("That isn’t an address"), _("It looks like 192.168.1.20:8150 or https://club.example.")
            )
            return
        await move_club(job, copy, address)
        job.navigator.back(routes.SHARED_CLUB)
        job.run(invite(job, copy, _("Each member scans this once, and follows the club to its new address.")))

    async def take_off() -> None:
        text = _("Each phone keeps the whole club, and results travel by link from then on.")
        if await confirm(job, _("Take the club off this address"), text, takes_away=True):
            async with job.club.syncing, calling(Server.of(club)) as call:
                await joining.delete_from_server(copy, call)
                await job.club.save(copy)

    on_move = use_once(job, move)
    is_elsewhere = typed.strip() and (tidy_address(typed) != now or club.trouble)
    body = [
        kit.text(
            _("The phones meet at {address}").format(address=now)
            if now
            else _("The club has no address, so results travel by link.")
        ),
        kit.muted(
            _(
                "At an address, such as a laptop that runs Bones, the phones keep each other up to date "
                "by themselves. This phone takes the whole club there."
            ),
            15,
        ),
        name_field(
            _("A new address"),
            typed,
            theme.INK,
            set_typed,
            _LONGEST_ADDRESS,
            keyboard_type=ft.KeyboardType.URL,
        ),
    ]
    if now and not club.trouble:
        body.append(kit.button(_("Take the club off this address"), lambda: job.run(take_off())))
    bar = title_bar(job, _("The club’s address"), parent=routes.SHARED_CLUB)
    return frame(
        job.display,
        [
            bar,
            kit.scrolling(body),
            kit.main_button(_("Move the club there"), on_move if is_elsewhere else None),
        ],
    )
