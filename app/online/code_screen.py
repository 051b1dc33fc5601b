"""Opens whatever a code stands for: a seat to return to, a table to join or watch, or a live score."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from functools import partial

import flet as ft

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, pauses
from app.device import web_page
from app.online import seats
from app.online.job import OnlineJob
from app.online.start_screen import remember_name
from app.online.stored import StoredSeat
from app.online.table.remote_table import RemoteTable
from app.online.table.screen import RemoteTableScreen
from app.online.watch_score import WatchScoreScreen
from app.state.ui import Ui
from app.texts import _, listed
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, use_task
from app.widgets.name_form import name_field
from app.widgets.server_card import ServerCard, ServerStatus, code_and_address
from app.widgets.slots import Review
from app.wording.rules import house_rules
from core.match.seats import TEAMS, Team
from core.messages.common import CodeKind
from core.messages.public_table import PublicTable
from core.table.public import tidy_code
from core.table.state import Phase
from core.text.direction import tidy_name


@dataclass(frozen=True)
class _Found:
    server: Server
    what: RemoteTable | PublicTable | str
    """A table to sit or watch at, a lobby with room to join, or else the code's kind."""


@ft.component
def CodeScreen(job: OnlineJob, path: tuple[str, ...], review: Review) -> ft.Control:
    typed_code, address = code_and_address(job, path[0] if path else "")
    code, page = tidy_code(typed_code), path[1:]
    is_named = bool(web_page.facts().server) or "@" in "".join(path[:1])
    reviewing, page = (page[1:], ()) if page[:1] == ("review",) else ((), page)
    searching: _Found | ServerStatus | str | None = None
    found, set_found = ft.use_state(searching)
    attempt, set_attempt = ft.use_state(0)

    async def find() -> None:
        for pause in pauses():
            seat = await job.collection(StoredSeat).get(code)
            # A seat's token goes only to the server that gave it.
            server = Server.of(seat) if seat else Server(address)
            try:
                return set_found(await _find(job, server, code, page))
            except UnreachableError as trouble:
                set_found(trouble.while_retrying() or ServerStatus(server.address, failed=True))
                await asyncio.sleep(pause)
            except RefusedError as refusal:
                return set_found(refusal.explain())
        return None

    def open_again() -> None:
        set_attempt(attempt + 1)

    use_task(job, find, [attempt, page, job.preferences.now.server])
    if isinstance(found, _Found):
        if isinstance(found.what, RemoteTable):
            # A tournament's public code is no invitation.
            invited = not page and not found.what.public.fixture
            screen = RemoteTableScreen(job, found.what, reviewing, review, open_again if invited else None)
            return kit.keyed(f"table {id(found)}", screen)
        if found.what == "tournament":
            page_link = ft.Url(f"{found.server.address}t/{code}/teams", ft.UrlTarget.SELF)
            onward = kit.main_button(_("Find my team"), lambda: None, url=page_link)
            return kit.keyed("tournament", frame(job.display, [title_bar(job, _("Tournament")), onward]))
        if isinstance(found.what, str):
            return kit.keyed("score", WatchScoreScreen(job, found.server, code))
        return kit.keyed("join", _JoinScreen(job, found.server, found.what, open_again))
    body = (
        ServerCard(job, found, fixed=is_named or found.address != job.server_address)
        if isinstance(found, ServerStatus)
        else kit.text(found or _("Connecting…"))
    )
    return kit.keyed("searching", frame(job.display, [title_bar(job, code), kit.scrolling([body])]))


async def _find(job: OnlineJob, server: Server, code: str, page: tuple[str, ...]) -> _Found:
    if len(page) == 2 and page[0] == "seat":
        await seats.move_seat_here(job, server, code, page[1])
        job.navigator.replace(routes.by_code(code))
    seat = None if page == ("watch",) else await job.collection(StoredSeat).get(code)
    if seat and seat.left:
        await seats.set_left(job, code, False)
    about = CodeKind("table") if seat else await server.get(CodeKind, f"codes/{code}")
    if about.kind != "table":
        return _Found(server, about.kind)
    try:
        public = await seats.fetch_view(server, code, seat.token if seat else "")
    except RefusedError as refusal:
        if seat and refusal.is_final:
            await seats.give_up_seat(job, code)
        raise
    # A join whose reply was lost may have taken the last seat, so it is offered again.
    joining = await job.outbox.has_asked(server, f"tables/{code}/seats")
    has_room = public.phase is Phase.LOBBY and not all(public.players) and not public.expired
    if not seat and not page and not about.watch_only and (has_room or joining):
        return _Found(server, public)
    return _Found(server, RemoteTable(job, server, public, seat))


@ft.component
def _JoinScreen(ui: Ui, server: Server, public: PublicTable, on_joined: kit.Tap) -> ft.Control:
    name, set_name = ft.use_state(ui.preferences.now.own_name)

    async def join(team: Team | None) -> None:
        if not await remember_name(ui, name):
            return
        # With both of the team's seats taken, the server refuses the first.
        seat = None if team is None else min(team.seats, key=lambda seat: public.players[seat] is not None)
        try:
            await seats.join_table(ui, server, public.code, tidy_name(name), seat)
        except RefusedError as refusal:
            if refusal.status != 409:
                raise
            await ui.tell(_("That seat is taken"), _("Try again if there is another. You can also watch."))
        on_joined()

    seated = [player.name for player in public.players if player]
    who = [kit.text(listed(seated), 18, weight=kit.MEDIUM)] if seated else []
    body = [
        kit.card(kit.column([*who, kit.muted(house_rules(public.rules))], 4)),
        kit.card(kit.column([name_field(_("Your name"), name, theme.INK, set_name)])),
    ]
    watch = kit.button(
        _("Just watch, or be the shared table"),
        lambda: ui.navigator.replace(routes.same_code(ui.navigator.route, "watch")),
    )
    anywhere, *by_team = (use_once(ui, partial(join, team)) for team in (None, *TEAMS))
    joins = [kit.main_button(_("Join"), anywhere)]
    if public.fixture:  # Its result is reported by seat, so each player must say whose they are.
        label = _("I play for {team}").format
        joins = [
            kit.main_button(
                label(team=public.fixture[team]), by_team[team], fill=theme.TEAM_FILL[team], size=17
            )
            for team in TEAMS
        ]
    title = _("Table {code}").format(code=public.code)
    return frame(
        ui.display,
        [title_bar(ui, title), kit.scrolling(body), watch, *joins],
    )
