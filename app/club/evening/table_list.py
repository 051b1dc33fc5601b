"""The evening on a phone that doesn't run it: tap your table, and keep its score."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.club.confirming import confirm
from app.club.evening import running, wording
from app.club.evening.scoring import Hall, open_table
from app.club.evening.store import EveningStore
from app.club.job import ClubJob
from app.club.sharing.keeping_up import open_club
from app.state.match_links import EveningTable
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_task
from app.widgets.server_card import code_and_address
from core.club.evening.log import Log
from core.club.evening.state import title
from core.documents.device.membership import Membership
from core.match.seats import TEAMS, Team
from core.messages.evenings import EveningView, TableInPlay


def scanned_screen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    """Where the TV's code leads."""
    part, evening, token = [*path, "", "", ""][:3]
    code, address = code_and_address(job, part)
    return kit.keyed("/".join(path), _TableList(job, Hall(Server(address), code, evening, token)))


def elsewhere_screen(job: ClubJob, store: EveningStore, club: Membership, log: Log) -> ft.Control:
    """For a member, while another phone runs the evening."""

    async def carry_on() -> None:
        text = _("Only if the phone that runs it is out of action. That one stops when it is back.")
        label = _("Run the evening from this phone")
        if await confirm(job, label, text):
            await running.carry_on(job, store, log)

    menu: list[Choice] = [
        Option(_("Run the evening from this phone"), carry_on, icon=ft.Icons.PHONE_ANDROID),
        job.page_choice(_("New evening"), routes.evening("new"), ft.Icons.ADD),
    ]
    more = kit.more_button(lambda: job.run(job.prompts.menu(_("Club night"), "", menu)))
    return kit.keyed(log.started, _TableList(job, Hall.of(club, log), [more]))


@ft.component
def _TableList(job: ClubJob, hall: Hall, more: Sequence[ft.Control] = ()) -> ft.Control:
    not_yet: EveningView | None = None
    view, set_view = ft.use_state(not_yet)
    trouble, set_trouble = ft.use_state(_("Connecting…"))

    async def follow() -> None:
        while True:
            try:
                set_view(await hall.look())
                set_trouble("")
            except UnreachableError:
                set_trouble(_("The club is out of reach. Keep score on paper, or wait for the Wi-Fi."))
            except RefusedError as refusal:
                if not refusal.may_pass:
                    set_view(None)
                    old = _("This code no longer works. Scan the one on the TV.")
                    set_trouble(old if refusal.is_final else refusal.explain())
            await asyncio.sleep(running.LOOK_SECONDS)

    async def keep(club_id: str, match_id: str) -> None:
        club = (copy := await open_club(job)) and copy.membership
        is_member = club and club.club == club_id and club.code == hall.code and not club.trouble
        await open_table(
            job, hall, match_id, EveningTable(job.navigator.route, "" if is_member else hall.code)
        )

    def card(club_id: str, table: TableInPlay) -> ft.Control:
        def line(team: Team) -> ft.Control:
            name = kit.text(
                title(table.teams[team]), 18, theme.TEAM_INK[team], weight=kit.MEDIUM, expand=True
            )
            return kit.row(
                [name, kit.text(str(table.totals[team]) if table.totals else "", 18, weight=kit.BOLD)]
            )

        heading = _("Table {n}").format(n=table.table)
        return kit.link_card(
            kit.column([kit.muted(heading), *map(line, TEAMS)], 2),
            f"{heading}: {wording.versus(table.teams)}",
            lambda: job.run_alone("table", partial(keep, club_id, table.match)),
        )

    use_task(job, follow)
    cards = [card(view.club, table) for table in view.tables] if view else []
    hint = _("Tap your table to keep its score.") if cards else _("Your table shows here once it is called.")
    bar = title_bar(job, view.name if view else _("Club night"), *more)
    return frame(job.display, [bar, kit.announced(kit.text(trouble or hint)), kit.scrolling(cards, 8)])
