"""Starting a club, joining one, and moving it."""

from __future__ import annotations

import contextlib
import re
import time
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote, unquote

from app import routes
from app.client.address import tidy_address
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.club.job import ClubJob
from app.club.sharing.keeping_up import keep_up
from app.club.sharing.sending import calling
from app.device import web_page
from app.state.club import ClubCard, season_starts
from app.state.club_store import new_copy, random_id
from core.documents.device import joining
from core.documents.device.copy import Copy
from core.documents.device.membership import new_membership
from core.errors import Refusal
from core.messages.club import ClubView

_INVITATION = re.compile(rf"(?P<site>\w[^\s#]*)#{routes.SHARED_CLUB}/(?P<code>\w+)/(?P<token>\w+)", re.ASCII)
_RESULTS = re.compile(rf"#{routes.RESULTS}/(?P<data>[^/]*)(?P<keeper>/keeper)?")
_TONIGHT_SECONDS = 12 * 3600


class Invitation(NamedTuple):
    code: str
    token: str
    address: str

    @classmethod
    def in_route(cls, job: ClubJob, path: tuple[str, ...]) -> Invitation:
        pasted = tidy_address(unquote(path[2])) if len(path) > 2 else None
        return cls(path[0], path[1], pasted or web_page.facts().server or job.server_address)


def invitation_path(code: str, token: str) -> str:
    return f"#{routes.SHARED_CLUB}/{code}/{token}"


def route_in(text: str) -> str | None:
    """Where a pasted link leads, with whatever words are around it.

    >>> route_in("Join! club.example/#/shared-club/AC3K9X/c0ffee.")
    '/shared-club/AC3K9X/c0ffee/club.example%2F'
    >>> route_in("See a.b/#/results/1eJ\\nz_z")
    '/results/1eJ%0Az_z'
    """
    if link := _INVITATION.search(text):
        return "/".join((routes.SHARED_CLUB, link["code"], link["token"], quote(link["site"], safe="")))
    link = _RESULTS.search(text)
    return link and f"{routes.RESULTS}/{quote(link['data'], safe='')}{link['keeper'] or ''}"


def tonight() -> float:
    return time.time() - _TONIGHT_SECONDS


async def start_club(job: ClubJob, name: str, me: str, since: float) -> None:
    """With this device's merges and seasons. It needs no server, and uses the app's own if that answers."""
    copy = new_copy(replace(new_membership(name, random_id), me=me))
    for player in job.players.now.all:
        for old_name in player.known_as:
            with contextlib.suppress(Refusal):
                copy.edit(lambda edits, names=(old_name, player.name): edits.rename(*names))  # type: ignore[misc]
    for start in await season_starts(job):
        copy.edit(lambda edits, start=start: edits.start_season(start))  # type: ignore[misc]
    await adopt(job, copy, since)
    if job.known_server:
        with contextlib.suppress(UnreachableError, RefusedError):  # Results travel by link until it is moved.
            await move_club(job, copy, job.known_server)


async def adopt(job: ClubJob, copy: Copy, since: float) -> None:
    copy.edit(lambda edits: edits.add_players([copy.membership.me]))
    await job.club.adopt(copy, since)
    await keep_up(job)
    job.run(web_page.ask_to_persist())


async def look_at(invitation: Invitation) -> ClubView | None:
    """None if it no longer works."""
    try:
        async with calling(Server(invitation.address)) as call:
            return await joining.look_at(call, invitation.code, invitation.token)
    except RefusedError as refusal:
        if refusal.is_final:
            return None
        raise


async def join_club(job: ClubJob, invitation: Invitation, view: ClubView, me: str = "") -> None:
    """Or comes back into it, follows it to a new address, or takes it over as its keeper."""
    if (copy := await job.club.open()) is None:
        # Stored first, so that after a lost reply the same device asks again.
        copy = new_copy(replace(new_membership(view.name, random_id, club=view.club), me=me))
        await job.club.adopt(copy, tonight())
        await keep_up(job)
        job.run(web_page.ask_to_persist())
    server = Server(invitation.address)
    async with job.club.syncing, calling(server) as call:
        await joining.join(
            copy, call, view, server=server.stored_as, code=invitation.code, token=invitation.token
        )
        if (me := copy.membership.me) and me not in view.players:
            copy.edit(lambda edits: edits.add_players([me]))
        await job.club.save(copy)
    job.club.note_edit()


async def move_club(job: ClubJob, copy: Copy, address: str) -> None:
    server = Server(address)
    async with job.club.syncing, calling(server) as call:
        await joining.put_on_server(copy, call, server.stored_as)
        await job.club.save(copy)
    job.club.note_edit()


async def leave_club(job: ClubJob) -> None:
    await job.club.leave()
    job.collection(ClubCard).revision += 1
    for letter in job.outbox.letters:
        if letter.kind == "club":
            await job.outbox.remove(letter)
