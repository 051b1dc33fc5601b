"""Where an invitation leads: into the club, back into it, to its new address, or to being its keeper."""

from __future__ import annotations

import flet as ft

from app import routes
from app.client.server import Server
from app.club.confirming import confirm
from app.club.job import ClubJob
from app.club.sharing.keeping_up import open_club
from app.club.sharing.membership import Invitation, join_club, look_at
from app.club.sharing.who import WhoAreYou
from app.texts import _
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_task
from core.documents.device.membership import Membership
from core.messages.club import ClubView


@ft.component
def JoinScreen(job: ClubJob, invitation: Invitation) -> ft.Control:
    not_yet: ClubView | None = None
    new_here, set_new_here = ft.use_state(not_yet)

    async def join(view: ClubView, me: str = "") -> None:
        await join_club(job, invitation, view, me)
        job.navigator.replace(routes.LADDER)

    async def arrive() -> None:
        view, copy = await look_at(invitation), await open_club(job)
        if view is None:
            await job.tell(_("This invitation no longer works"), _("Ask a member to tap “Invite a member”."))
        elif copy is None:
            return set_new_here(view)
        elif copy.membership.club != view.club:
            text = _("This device belongs to {name}. Leave that club first.")
            await job.tell(_("One club at a time"), text.format(name=copy.membership.name))
        elif await _agrees(job, copy.membership, invitation, view):
            return await join(view)
        return job.navigator.replace(routes.SHARED_CLUB)

    use_task(job, lambda: job.retry_or_leave(arrive), [invitation])
    if (view := new_here) is not None:
        return kit.keyed("who", WhoAreYou(job, view.name, view.players, lambda me: join(view, me)))
    return kit.keyed(
        "asking", frame(job.display, [title_bar(job, _("The club")), kit.text(_("Connecting…"))])
    )


async def _agrees(job: ClubJob, club: Membership, invitation: Invitation, view: ClubView) -> bool:
    """Anyone who has seen a link can name the club, so the phone sends its copy nowhere new unasked."""
    if view.is_keeper and not club.key:
        title = _("Become the keeper of {club}?").format(club=club.name)
        text = _("This phone will look after the club. Whoever kept it until now stays a member.")
    elif (Server.of(club).address, club.code) != (invitation.address, invitation.code):
        title = _("Follow {club} to its new address?").format(club=club.name)
        text = _("Only if this came from your club. This phone will share the club’s matches there.")
    else:
        return True
    return await confirm(job, title, f"{text}\n{invitation.address}")
