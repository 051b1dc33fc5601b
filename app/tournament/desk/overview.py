"""The desk's main page: the finishing time, the four lists, and the next big step."""

from __future__ import annotations

import asyncio
import time
from functools import partial

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _, ngettext
from app.tournament import format_wording
from app.tournament.base_desk import Desk
from app.tournament.clock import sleep_until
from app.tournament.desk import actions, menu, tabs
from app.tournament.desk.bracket_picture import has_bracket
from app.tournament.job import TournamentJob
from app.tournament.local_desk import LocalDesk
from app.tournament.remote_desk import RemoteDesk
from app.tournament.wording import copy_age, finish_time
from app.widgets import kit, text_fit, theme
from app.widgets.frame import MARGIN, frame, title_bar, two_panes
from app.widgets.hooks import use_task
from core.tournament.choice import Kind
from core.tournament.desk.forecast import expected_finish
from core.tournament.state import Tournament

_FORECAST_SECONDS = 60


@ft.component
def OverviewScreen(job: TournamentJob, desk: Desk, tab: str, on_tab: kit.Typed) -> ft.Control:
    state, display = desk.state, job.display
    handlers = ft.use_memo(lambda: tabs.RowHandlers(job, desk), [])
    _use_time_caps(job, state)
    kind = state.settings.format.kind
    words, is_ranked = format_wording.entrants(state.come_alone), state.drawn and kind.has_standings
    lists = {
        "tables": (_("Tables"), tabs.tables_tab),
        "teams": (_("Standings") if is_ranked else words.title, tabs.teams_tab),
        "matches": (_("Matches"), tabs.matches_tab),
        "log": (_("Log"), tabs.log_tab),
    }
    side_by_side = display.wide and state.drawn
    names = [
        name
        for name in lists
        if (state.drawn or name in ("teams", "log")) and not (side_by_side and name == "tables")
    ]
    tab = tab if tab in names else "matches" if side_by_side and not is_ranked else names[0]
    switches = [kit.tab(lists[name][0], partial(on_tab, name), chosen=name == tab) for name in names]
    for switch, name in zip(switches, names, strict=True):
        switch.expand = round(10 * text_fit.width_of(lists[name][0])) + 6
    body = [kit.row(switches, 4), kit.keyed(tab, lists[tab][1](handlers))]

    buttons = []
    if tab == "teams" and state.champion is None:
        add = partial(job.navigator.open, routes.desk(desk.id, "add"))
        buttons.append(
            kit.button(
                words.add,
                add,
                fill=theme.KEY if state.teams else theme.ACCENT_FILL,
                size=17,
                height=52,
                expand=True,
            )
        )
    for page, label, is_shown in (
        ("bracket", _("Bracket"), tab == "matches" and has_bracket(state)),
        ("cross-table", _("Cross table"), tab == "teams" and is_ranked and kind is Kind.ROUND_ROBIN),
    ):
        if is_shown:
            show = partial(job.navigator.open, routes.desk(desk.id, page))
            buttons.append(kit.button(label, show, fill=theme.KEY, size=17, height=52, expand=True))
    if state.champion is not None and tab != "log":
        count = partial(job.run_alone, "ladder", lambda: actions.about_ladder(job, desk))
        label = _("It is on the ladder") if desk.stored.on_ladder else _("Count it on the ladder")
        buttons.append(kit.button(label, count, size=17, height=52, expand=True))
    if not state.drawn and sum(team.checked_in for team in state.teams) > 1:
        buttons.append(
            kit.main_button(
                _("Make the draw"),
                lambda: job.run(actions.make_draw(job, desk)),
                size=17,
                height=52,
                expand=True,
            )
        )
    body += [kit.row(buttons)] if buttons else []
    more = kit.more_button(lambda: job.run(menu.open_menu(job, desk)))
    bar = title_bar(job, state.settings.name or _("Tournament"), more, parent=routes.DESKS)
    status = _Status(job, desk)
    if side_by_side:
        return frame(display, [bar, two_panes([status, tabs.tables_tab(handlers)], body)], panes=2)
    return frame(display, [bar, status, *body])


def _use_time_caps(ui: Ui, state: Tournament) -> None:
    """Draws the desk again as each table's time runs out."""
    now, set_now = ft.use_state(0.0)
    caps = [table.match.deadline for table in state.tables if table.match and table.match.deadline]
    coming = min((cap for cap in caps if cap > time.time()), default=None)

    async def wait() -> None:
        if coming is not None:
            await sleep_until(coming)
            set_now(coming)

    use_task(ui, wait, [coming, now])


@ft.component
def _Status(ui: Ui, desk: Desk) -> ft.Control:
    state = desk.state
    minute, set_minute = ft.use_state(0)

    async def tick() -> None:
        await asyncio.sleep(_FORECAST_SECONDS)
        set_minute(minute + 1)

    use_task(ui, tick, [minute])
    finish = ft.use_memo(
        lambda: finish_time(expected_finish(state, time.time()), time.time()), [len(state.log), minute]
    )
    if isinstance(desk, RemoteDesk) and desk.trouble:
        carry_on = kit.button(
            _("Carry on without the server"),
            lambda: ui.run(menu.carry_on_here(ui, desk)),
            fill=theme.KEY,
            size=15,
        )
        said = kit.announced(kit.text(desk.trouble, 16, theme.ALERT))
        age = kit.muted(copy_age(desk.heard_at, time.time()))
        return kit.card(kit.column([said, age, carry_on] if state.log else [said], 8), MARGIN)
    if isinstance(desk, LocalDesk) and desk.stored.left_code:
        alone = kit.text(_("Carrying on without the server"), 17, theme.ALERT, weight=kit.MEDIUM)
        why = desk.refusal or _("It rejoins by itself when the server is back.")
        if state.champion is None:
            return kit.card(kit.column([alone, kit.muted(why), kit.muted(finish)], 2), MARGIN)
        note = kit.card(kit.column([alone, kit.muted(why)], 2), MARGIN)
        return kit.column([_champion_banner(state, state.champion), note], 8)
    if state.champion is not None:
        return _champion_banner(state, state.champion)
    tables, chosen = state.settings.tables, state.settings.format
    facts = [format_wording.format_name(chosen), format_wording.field_of(state.come_alone, len(state.teams))]
    facts.append(ngettext("{n} table", "{n} tables", tables) if tables else _("as many tables as needed"))
    facts.append(
        _("Code {code}").format(code=desk.code) if isinstance(desk, RemoteDesk) else _("on this device only")
    )
    summary = kit.column(
        [kit.text(finish, 17, theme.ACCENT, weight=kit.MEDIUM), kit.muted(" · ".join(facts), 13)], 2
    )
    return kit.link_card(
        summary,
        f"{finish}. {' · '.join(facts)}",
        partial(ui.navigator.open, routes.desk(desk.id, "settings")),
        ft.Icons.TUNE,
    )


def _champion_banner(state: Tournament, champion: str) -> ft.Control:
    title = _("Champion: {team}") if state.come_alone else _("Champions: {team}")
    words = kit.heading(title.format(team=state.team(champion).name), 22, theme.ON_FILL)
    cup = ft.Icon(ft.Icons.EMOJI_EVENTS, size=36, color=theme.ON_FILL)
    inside = kit.row([cup, ft.Container(words, expand=True)])
    return ft.Container(inside, bgcolor=theme.ACCENT_FILL, border_radius=theme.RADIUS, padding=MARGIN)
