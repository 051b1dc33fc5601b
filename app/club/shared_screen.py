"""The shared club: how to start or join one, and then its links and what its keeper can do."""

from __future__ import annotations

import contextlib
import json
from functools import partial
from typing import Any

import flet as ft

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.club.job import ClubJob
from app.club.membership import Invitation, forget_club, invitation_in, invitation_path, join_club, start_club
from app.club.sending import MatchForClub
from app.device import web_page
from app.state.club import ONLY, SharedClub
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, use_once, use_task, watch
from app.widgets.invitations import show_link
from app.widgets.long_list import Item, LongList
from app.widgets.name_form import name_field
from app.widgets.server_card import ServerCard, use_server
from app.widgets.sharing import save_file
from app.wording.names import Names, score_line
from app.wording.times import when
from core import codec
from core.club.players import Players
from core.match.names import typed_name
from core.match.record import Pair
from core.match.seats import per_team

_LONGEST_LINK = 500


@ft.component
def SharedClubScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    clubs = job.collection(SharedClub)
    watch(clubs)
    stored = use_loaded(job, clubs.all, [clubs.revision, job.other_tabs.changes])

    async def accept() -> None:
        await join_club(job, Invitation(web_page.facts().server or job.server_address, *path))
        job.navigator.replace(routes.SHARED_CLUB)

    async def accept_if_invited() -> None:
        if len(path) == 2:
            await job.retry_or_leave(accept)

    use_task(job, accept_if_invited, [path])
    if stored is None or len(path) == 2:
        return kit.keyed("waiting", frame(job.display, [title_bar(job, _("Shared club"))]))
    if club := stored.get(ONLY):
        return kit.keyed("club", _ClubScreen(job, club))
    return kit.keyed("start", _StartScreen(job))


@ft.component
def _StartScreen(job: ClubJob) -> ft.Control:
    status = use_server(job)
    name, set_name = ft.use_state("")
    on_start = use_once(job, lambda: start_club(job, status.address, typed_name(name)))
    start = [
        kit.heading(_("Start one"), 16),
        name_field(_("The club’s name"), name, theme.INK, set_name),
        kit.button(
            _("Start the club"),
            on_start if status.answered and name.strip() else None,
            fill=theme.ACCENT_FILL,
        ),
    ]
    about = _("One ladder for the whole club. Each member’s phone sends its finished matches when it can.")
    body = [kit.text(about), kit.card(kit.column(start)), _JoinCard(job)]
    if status.failed:
        body.append(ServerCard(job, status))
    return frame(job.display, [title_bar(job, _("Shared club"), parent=routes.LADDER), kit.scrolling(body)])


@ft.component
def _JoinCard(job: ClubJob) -> ft.Control:
    link, set_link = ft.use_state("")

    async def join() -> None:
        if invitation := invitation_in(link):
            await join_club(job, invitation)
        else:
            await job.tell(_("That isn’t an invitation"), _("Ask a member to tap “Invite a member”."))

    on_join = use_once(job, join)
    parts = [
        kit.heading(_("Join one"), 16),
        kit.muted(_("Scan a member’s QR code with the camera, or paste their link here.")),
        name_field(_("Invitation link"), link, theme.INK, set_link, _LONGEST_LINK),
        kit.button(_("Join the club"), on_join if link.strip() else None, fill=theme.KEY),
    ]
    return kit.card(kit.column(parts))


@ft.component
def _ClubScreen(job: ClubJob, club: SharedClub) -> ft.Control:
    offers = job.collection(MatchForClub)
    watch(offers)
    own = list((use_loaded(job, offers.all, [offers.revision]) or {}).values())
    waiting = sum(not offer.answered for offer in own)
    removals, set_removals = ft.use_state(0)
    matches = use_loaded(job, partial(_fetch_matches, job, club), [club, waiting == 0, len(own), removals])

    async def remove(match_id: str, words: str) -> None:
        text = (
            words + "\n\n" + _("It leaves the club’s ladder for good, and stays on the phone that kept it.")
        )
        if await job.prompts.ask(_("Remove this match?"), [Option(_("Remove the match"), True)], text=text):
            await _call(club, "DELETE", f"/matches/{match_id}")
            set_removals(removals + 1)

    def card(match: dict[str, Any], words: str) -> ft.Control:
        lines = kit.column([kit.text(words), kit.muted(when(match["started"]), 13)], 2)
        if not club.is_keeper:
            return kit.card(lines)
        return kit.link_card(
            lines, words, lambda: job.run(remove(match["id"], words)), ft.Icons.DELETE_OUTLINE
        )

    items: list[Item] = [(words, partial(card, match, words)) for match, words in matches or ()]
    above = [_status_card(club, own)]
    if club.revoked:
        above.append(_JoinCard(job))
    else:
        above += [
            kit.main_button(_("Show the club’s ladder"), lambda: job.run(_show_ladder(job, club))),
            kit.button(_("Invite a member"), lambda: job.run(_invite(job, club))),
        ]
    if items:
        above.append(
            kit.heading(ngettext("{n} match in the club", "{n} matches in the club", len(items)), 16)
        )
    more = kit.more_button(lambda: job.run(job.prompts.offer(club.name, "", _menu(job, club))))
    return frame(job.display, [title_bar(job, club.name, more, parent=routes.LADDER), LongList(items, above)])


def _status_card(club: SharedClub, own: list[MatchForClub]) -> ft.Control:
    lines = []
    if club.revoked:
        text = _("This invitation no longer works. Scan a new one, and the waiting matches will go up.")
        lines.append(kit.text(text, color=theme.ALERT))
    if waiting := sum(not offer.answered for offer in own):
        lines.append(
            kit.text(ngettext("{n} match is waiting to go up.", "{n} matches are waiting to go up.", waiting))
        )
    if refusals := [offer.refusal for offer in own if offer.refusal]:
        text = ngettext("The club refused {n} match.", "The club refused {n} matches.", len(refusals))
        lines.append(kit.text(f"{text} {refusals[-1]}", color=theme.ALERT))
    return kit.card(kit.column(lines or [kit.text(_("Nothing on this device is waiting to go up."))]))


async def _call(club: SharedClub, method: str, path: str = "") -> Any:
    return await Server.of(club).call(method, f"clubs/{club.code}{path}", token=club.token)


async def _fetch_matches(job: ClubJob, club: SharedClub) -> list[tuple[dict[str, Any], str]]:
    """Each with its score in words. The club's players join this device's, so that all spell them alike."""
    with contextlib.suppress(UnreachableError, RefusedError):
        listed = await _call(club, "GET", "/matches")
        theirs = codec.read(Players, listed["players"], "players")
        await job.players.change(lambda players: players.joined_by(theirs))
        return [(match, _score(job, match)) for match in listed["matches"]]
    return []


def _score(job: ClubJob, match: dict[str, Any]) -> str:
    teams = per_team(lambda team: job.players.now.pair(codec.read(Pair, match["teams"][team])))
    return score_line(Names(teams), match["totals"])


async def _show_ladder(ui: Ui, club: SharedClub) -> None:
    path = (await _call(club, "GET"))["ladder"]

    async def opened() -> None:
        """The option's address does it all."""

    here: Choice = Option(_("Open it here"), opened, theme.ACCENT_FILL, url=club.server + path)
    text = _("Anyone with this link can read the ladder, and can’t change it.")
    await show_link(ui, club.name, text, Server.of(club), path, here)


async def _invite(ui: Ui, club: SharedClub) -> None:
    path = invitation_path(club.code, (await _call(club, "GET"))["invitation"])
    text = _("Whoever scans this joins the club, and can add matches.")
    await show_link(ui, _("Invite a member"), text, Server.of(club), path)


def _menu(ui: Ui, club: SharedClub) -> list[Choice]:
    async def export() -> None:
        text = json.dumps(await _call(club, "GET", "/export"), ensure_ascii=False, separators=(",", ":"))
        await save_file(ui, f"bones-club-{club.code}.json", "application/json", text.encode())

    async def confirm(label: str, text: str) -> bool:
        return bool(await ui.prompts.ask(label, [Option(_("Yes, do it"), True)], text=text))

    async def revoke() -> None:
        text = _("The ladder’s link and every invitation stop working. Members must scan a new one.")
        if await confirm(_("Revoke the links"), text):
            await _call(club, "POST", "/revoke")
            await _invite(ui, club)

    async def delete() -> None:
        if await confirm(
            _("Delete the club"),
            _("Its ladder and matches leave the server for good. Each phone keeps its own."),
        ):
            await _call(club, "DELETE")
            await forget_club(ui)

    async def leave() -> None:
        text = _("This device stops sending matches. Those that it has sent stay in the club.")
        if club.is_keeper:
            text += " " + _("The keeper’s key goes too, so hand it over first.")
        if await confirm(_("Leave the club"), text):
            await forget_club(ui)

    text = _("Whoever scans this can remove matches, revoke the links and delete the club.")
    key = partial(
        show_link,
        ui,
        _("The keeper’s key"),
        text,
        Server.of(club),
        invitation_path(club.code, club.token),
    )
    keepers: list[Choice] = [
        Option(_("Revoke the links"), revoke),
        Option(_("The keeper’s key"), key),
        Option(_("Delete the club"), delete),
    ]
    return [
        Option(_("Export the club"), export),
        *(keepers if club.is_keeper else []),
        Option(_("Leave the club"), leave),
    ]
