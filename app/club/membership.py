"""Starting, joining and leaving a shared club."""

from __future__ import annotations

import re
import time
from dataclasses import replace
from typing import NamedTuple

from app import routes
from app.client.address import tidy_address
from app.client.errors import RefusedError
from app.client.server import Server, new_id
from app.club.job import ClubJob
from app.club.sending import MatchForClub
from app.state.club import ONLY, SharedClub, take_in_club
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import theme

_INVITATION = re.compile(rf"(?P<site>\w[^\s#]*)#{routes.SHARED_CLUB}/(?P<code>\w+)/(?P<token>\w+)", re.ASCII)
_TONIGHT_SECONDS = 12 * 3600


class Invitation(NamedTuple):
    server: str
    code: str
    token: str


def invitation_path(code: str, token: str) -> str:
    return f"#{routes.SHARED_CLUB}/{code}/{token}"


def invitation_in(text: str) -> Invitation | None:
    """
    >>> invitation_in("Join! club.example/#/shared-club/AC3K9X/c0ffee.")
    Invitation(server='https://club.example/', code='AC3K9X', token='c0ffee')
    """
    link = _INVITATION.search(text)
    server = link and tidy_address(link["site"])
    return Invitation(server, link["code"], link["token"]) if link and server else None


async def start_club(ui: Ui, address: str, name: str) -> None:
    if (since := await _ask_which_matches(ui, name)) is not None:
        async with ui.outbox.asking(Server(address), "clubs", {"name": name}, about=name) as made:
            club = SharedClub(address, made["code"], made["token"], name, new_id(), since, is_keeper=True)
            await ui.collection(SharedClub).put(ONLY, club)


async def join_club(job: ClubJob, invitation: Invitation) -> None:
    server, code, token = invitation
    # Checked first, so that an old invitation can't replace one that works.
    try:
        about = await Server(server).call("GET", f"clubs/{code}", token=token)
    except RefusedError as refusal:
        if not refusal.is_final:
            raise
        await job.tell(_("This invitation no longer works"), _("Ask a member to tap “Invite a member”."))
        return
    clubs = job.collection(SharedClub)
    current = await clubs.get(ONLY)
    if about["is_keeper"] and (current is None or current.code == code):
        # A keeper's device sends its names and seasons, so it must have the club's first.
        await take_in_club(
            job, job.players, await Server(server).call("GET", f"clubs/{code}/matches", token=token)
        )
    if current and current.code != code:
        text = _("This device belongs to {name}. Leave that club first.").format(name=current.name)
        await job.tell(_("One club at a time"), text)
    elif current:
        if not current.is_keeper or current.revoked:
            await clubs.put(
                ONLY,
                replace(current, server=server, token=token, revoked=False, is_keeper=about["is_keeper"]),
            )
    elif (since := await _ask_which_matches(job, about["name"])) is not None:
        await clubs.put(
            ONLY, SharedClub(server, code, token, about["name"], new_id(), since, about["is_keeper"])
        )


async def forget_club(ui: Ui) -> None:
    await ui.collection(SharedClub).remove(ONLY)
    offers = ui.collection(MatchForClub)
    for match_id in await offers.all():
        await offers.remove(match_id)


async def _ask_which_matches(ui: Ui, name: str) -> float | None:
    """The time from which they go to the club."""
    text = _(
        "Finished matches on this device go to the club, except those with bots. "
        "Anyone with the ladder’s link sees the names and results."
    )
    options = [
        Option(_("Send matches from today on"), time.time() - _TONIGHT_SECONDS, theme.ACCENT_FILL),
        Option(_("Send earlier matches too"), 0.0),
    ]
    return await ui.prompts.ask(name, options, text=text)
