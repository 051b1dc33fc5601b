"""Starting a club, joining one, and moving it."""

from __future__ import annotations

import contextlib
import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.club.job import ClubJob
from app.club.sharing.keeping_up import keep_up
from app.club.sharing.sending import calling, put_on_server, start_on_server
from app.device import web_page
from app.state.club import ClubCard, season_starts
from app.state.club_store import new_copy, random_id
from app.widgets.server_card import code_and_address
from core.documents.device import joining
from core.documents.device.copy import Copy
from core.documents.device.membership import new_membership
from core.documents.edits import Edits
from core.errors import Refusal
from core.messages.club import ClubView

_TONIGHT_SECONDS = 12 * 3600


class Invitation(NamedTuple):
    code: str
    token: str
    address: str

    @classmethod
    def in_route(cls, job: ClubJob, path: tuple[str, ...]) -> Invitation:
        code, address = code_and_address(job, path[0])
        return cls(code, path[1], address)


def invitation_path(code: str, token: str) -> str:
    return f"#{routes.SHARED_CLUB}/{code}/{token}"


def tonight() -> float:
    return time.time() - _TONIGHT_SECONDS


async def start_club(job: ClubJob, name: str, me: str, since: float) -> None:
    """With this device's merges and seasons. It needs no server, and uses the app's own if that answers."""
    copy = new_copy(replace(new_membership(name, random_id), me=me, server=job.known_server))
    for player in job.players.now.all:
        for old_name in player.known_as:
            with contextlib.suppress(Refusal):
                copy.edit(partial(Edits.rename, name=old_name, new_name=player.name))
    for start in await season_starts(job):
        copy.edit(partial(Edits.start_season, start=start))
    async with job.club.syncing:
        await adopt(job, copy, since)
        if job.known_server:
            with contextlib.suppress(UnreachableError, RefusedError):  # The outbox tries again.
                await start_on_server(job, copy)
    await job.club.note_edit()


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
    server, home = Server(invitation.address), Server.of(copy.membership)
    async with job.club.syncing, calling(server) as invited, calling(home) as at_home:

        async def call(method: str, path: str, body: object, token: str) -> tuple[int, object]:
            """Any server can name this club and its code, so stored tokens go only to the club's own."""
            if token == invitation.token:
                return await invited(method, path, body, token)
            return await at_home(method, path, body, token) if is_home else (401, {"error": "bad_token"})

        await server.meet()
        is_home = home.is_same(server)
        stored_as = home.stored_as if is_home and home.id else server.stored_as
        await joining.join(copy, call, view, server=stored_as, code=invitation.code, token=invitation.token)
        if (me := copy.membership.me) and me not in view.players:
            copy.edit(lambda edits: edits.add_players([me]))
        await job.club.save(copy)
    await job.club.note_edit()


async def move_club(job: ClubJob, copy: Copy, address: str) -> None:
    async with job.club.syncing:
        await put_on_server(job, copy, address)
    await job.club.note_edit()


async def leave_club(job: ClubJob) -> None:
    await job.club.leave()
    job.collection(ClubCard).revision += 1
    for letter in job.outbox.letters:
        if letter.kind == "club":
            await job.outbox.remove(letter)
