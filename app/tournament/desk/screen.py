"""Opens a tournament's desk, and shows the page of it that the route names."""

from __future__ import annotations

import flet as ft

from app import routes
from app.state.desks import FILES, StoredDesk
from app.state.ui import Ui
from app.texts import _, explain
from app.tournament.base_desk import Desk
from app.tournament.desk.bracket_picture import BracketScreen, has_bracket
from app.tournament.desk.forms import ScoreScreen, TeamScreen
from app.tournament.desk.overview import OverviewScreen
from app.tournament.desk.round_screen import RoundScreen, open_round
from app.tournament.desk.standings import CrossTableScreen
from app.tournament.job import TournamentJob
from app.tournament.local_desk import LocalDesk
from app.tournament.remote_desk import RemoteDesk
from app.tournament.setup.announcement import AnnouncementScreen
from app.tournament.setup.chooser import ChooserScreen
from app.tournament.setup.hall_check import HallCheckScreen
from app.tournament.setup.settings import DeskSettingsScreen
from app.tournament.team_list.screen import AddTeamsScreen
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_awake_screen, use_task, use_while, watch
from core.errors import Refusal
from core.tournament.choice import Kind


@ft.component
def DeskScreen(job: TournamentJob, path: tuple[str, ...]) -> ft.Control:
    desk_id, *page = path or ("",)
    loading: Desk | str = ""
    desk, set_desk = ft.use_state(loading)
    tab, set_tab = ft.use_state("")
    desks = job.collection(StoredDesk)
    watch(desks, job.other_tabs)

    async def load() -> None:
        stored = await desks.get(desk_id)
        if stored is None:
            set_desk(_("This tournament isn’t on this device."))
            return
        if isinstance(desk, Desk) and stored.code == (desk.code if isinstance(desk, RemoteDesk) else ""):
            if isinstance(desk, LocalDesk):
                await desk.reload()
            return
        try:
            kind = RemoteDesk if stored.code else LocalDesk
            set_desk(opened := kind(job, desk_id, stored, await job.storage.get(FILES + desk_id)))
            job.run(opened.count())  # A table's phone may have sent its match to the club since.
        except Refusal as refusal:
            set_desk(explain(refusal) + " " + _("It stays on this device, untouched."))

    async def follow() -> None:
        if isinstance(desk, RemoteDesk):
            await job.retry_or_leave(desk.run)

    async def rejoin() -> None:
        if isinstance(desk, LocalDesk) and not page:  # Rejoining would clear a form that is half filled in.
            await desk.pair()
            await desk.rejoin_when_back()

    shown = _page(job, desk, page) if isinstance(desk, Desk) else None
    # A round that is over is left for good, so that no undo brings its page back.
    is_over = isinstance(desk, Desk) and page[:1] == ["round"] and shown is None
    ft.use_effect(lambda: job.navigator.back(routes.desk(desk_id)) if is_over else None, [is_over])
    use_while(lambda: job.run(desk.keep_time()).cancel if isinstance(desk, Desk) else None, [id(desk)])
    use_task(job, rejoin, [id(desk), bool(page)])
    use_task(job, load, [desks.revision, job.other_tabs.changes])
    use_task(job, follow, [id(desk)])
    use_awake_screen(job)
    if isinstance(desk, str):
        return kit.keyed(
            "none", frame(job.display, [title_bar(job, _("Tournament"), parent=routes.DESKS), kit.text(desk)])
        )
    return kit.keyed(f"{id(desk)}/{page}", shown or OverviewScreen(job, desk, tab, set_tab))


def _page(ui: Ui, desk: Desk, page: list[str]) -> ft.Control | None:
    state = desk.state
    match page:
        case ["add"]:
            return AddTeamsScreen(ui, desk)
        case ["announcement"]:
            return AnnouncementScreen(ui, desk)
        case ["bracket"] if has_bracket(state):
            return BracketScreen(ui, desk)
        case ["format"] if not state.drawn:
            return ChooserScreen(ui, desk)
        case ["round", number] if number == str(open_round(state)):
            return RoundScreen(ui, desk, int(number))
        case ["cross-table"] if state.drawn and state.settings.format.kind is Kind.ROUND_ROBIN:
            return CrossTableScreen(ui, desk)
        case ["settings"]:
            return DeskSettingsScreen(ui, desk)
        case ["check"] if isinstance(desk, RemoteDesk):
            return HallCheckScreen(ui, desk)
        case ["team", team] if any(entrant.id == team for entrant in state.teams):
            return TeamScreen(ui, desk, state.team(team))
        case ["score", match] if state.has_match(match):
            return ScoreScreen(ui, desk, match)
    return None
