"""Joining a club's server, and what its keeper does there. Each needs the network now, and may be repeated.

`call` goes to the server that is named. The caller saves the copy afterwards, and then syncs.
"""

from __future__ import annotations

from dataclasses import replace

from core import codec
from core.documents import errors
from core.documents.device.copy import Copy
from core.documents.device.line import Call, Line, Save
from core.documents.device.sync import enrol
from core.messages.club import ClubView, Member, Members, NewClub
from core.messages.common import Created


async def look_at(call: Call, code: str, token: str) -> ClubView:
    """What an invitation, or a link that hands the club on, leads to. It changes nothing."""
    return codec.read(ClubView, await Line(call, code, token).ask("GET"))


async def join(copy: Copy, call: Call, view: ClubView, *, server: str, code: str, token: str) -> None:
    """For the first time, after being shut out, or after a move. All that the device holds is kept.

    A link that hands the club on works once: the next sync replaces its key. The old keeper stays a member.
    """
    club = copy.membership
    if view.club != club.club:
        raise errors.OtherClub(theirs=view.name, ours=club.name)
    is_in = club.code == code and await Line(call, code, club.token).opens()
    keeps_key = club.code == code and await Line(call, code, club.key).opens()
    trial = copy.with_arrivals(())
    trial.membership = replace(club, code=code)
    if not is_in:
        await enrol(trial, call, token)
    key, shut_out = club.key if keeps_key else "", club.shut_out if club.code == code else ()
    if view.is_keeper and not keeps_key:
        devices = codec.read(Members, await Line(call, code, token).ask("GET", "/members")).members
        shut_out = tuple({*shut_out, *(one.member for one in devices if one.shut_out)})
        key = token
    now = copy.membership if club.code == code else copy.membership.at_address(server, code)
    now = replace(now, member=trial.membership.member, token=trial.membership.token, invitation="")
    now = replace(now, server=server, key=key, is_keeper=bool(key), shut_out=shut_out, trouble=None)
    if key and not keeps_key:
        now = replace(now, may_have_revoked=True)
    copy.membership = replace(now, owes_new_key=club.owes_new_key if keeps_key else bool(key))


async def put_on_server(copy: Copy, call: Call, server: str) -> None:
    """For the first time, or to move it. The next sync fills the server from this device's copy."""
    club = copy.membership
    if not club.is_keeper:
        raise errors.NotKeeper
    asking = NewClub(club.name, club.request_id("club", str(club.filling)), club.club)
    made = codec.read(Created, await Line(call, "", "").ask("POST", body=asking))
    copy.membership = copy.membership.at_address(server, made.code, made.token)


async def view(copy: Copy, call: Call) -> ClubView:
    """With the invitation and the ladder's link as they are now."""
    return codec.read(ClubView, await Line.of(copy.membership, call).ask("GET"))


async def devices(copy: Copy, call: Call) -> list[Member]:
    """Those that are in, oldest first."""
    everyone = codec.read(Members, await Line.of(copy.membership, call).ask("GET", "/members")).members
    return [one for one in everyone if not one.shut_out]


async def shut_out(copy: Copy, call: Call, save: Save, member: str) -> None:
    """The invitation is replaced too, since that device has seen it."""
    copy.membership = replace(copy.membership, shut_out=tuple({*copy.membership.shut_out, member}))
    await save()
    await Line.of(copy.membership, call).ask("DELETE", f"/members/{member}")


async def revoke_links(copy: Copy, call: Call) -> None:
    """The invitation and the ladder's link. Members stay in."""
    await Line.of(copy.membership, call).ask("POST", "/revoke")
    copy.membership = replace(copy.membership, may_have_revoked=True)


async def delete_from_server(copy: Copy, call: Call) -> None:
    """Each device keeps its copy."""
    await Line.of(copy.membership, call).ask("DELETE")
    copy.membership = copy.membership.at_address("", "")
