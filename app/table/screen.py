"""The table: the score on top, the felt in the middle, and the player's hand under the thumb."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, TypeAlias

import flet as ft

from app.device import services
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.table.game_view import use_game_view
from app.table.hand import keys
from app.table.hand.control import HandControl
from app.table.hand.panel import EDGE, PanelPlan, panel
from app.table.hand.tools import Tool, tools_at
from app.table.line.view import use_motion
from app.table.memory import TableMemory
from app.table.result.view import COUNTED, TurnedHands, score_panel
from app.table.score_bar import ScoreBar
from app.table.session import TableSession
from app.texts import _
from app.widgets import kit
from app.widgets.hooks import (
    memo,
    use_awake_screen,
    use_keys,
    use_loaded,
    use_taps_allowed,
    use_task,
    use_while,
    watch,
)
from app.wording.games import describe_bonus
from core.match.events import Play

OpenMenu: TypeAlias = Callable[[Sequence[Choice]], Coroutine[Any, Any, None]]
"""Given the table's own entries, which come first."""

_LAST_TILE_SECONDS, _HAND_SECONDS = 1.5, 0.5
_LAST_TILE = -1
_NARROWEST_TABLET = 600


@ft.component
def TableScreen(ui: Ui, session: TableSession, open_menu: OpenMenu, tool: Tool | None) -> ft.Control:
    async def recall() -> tuple[str, HandControl]:
        match_id = session.match_id
        memory = await TableMemory.open(ui, match_id)
        if memory.notes.results_seen == session.view.known.games:
            session.dismiss()
        return match_id, HandControl(ui, session, memory)

    recalled = use_loaded(ui, recall, [session.match_id])
    if recalled is None or recalled[0] != session.match_id:
        return ft.Container()
    return _Table(ui, session, recalled[1], open_menu, tool)


# Memoised, or each of its parents that watches the session would draw it again for the same move.
@memo
@ft.component
def _Table(
    ui: Ui, session: TableSession, control: HandControl, open_menu: OpenMenu, tool: Tool | None
) -> ft.Control:
    watch(ui.display, ui.preferences)
    known, result, settings = session.view.known, session.unseen_result, ui.preferences.now
    motion, plan, tools = use_motion(ui), PanelPlan.of(ui.display), tools_at(session, control, tool)
    step = _use_count(ui, session, motion)
    ended, counting = (result, None) if step == _LAST_TILE else (None, result)
    # A hand, its curtain and a result take turns in one place, where a late tap would hit the next.
    taps_allowed = use_taps_allowed(ui, (session.curtain, known.seat, bool(result), bool(counting)))
    use_keys(ui, lambda event: keys.press_key(event, session, control, tools) if taps_allowed else None)
    use_awake_screen(ui)
    _use_cover(ui, session)
    _use_sounds(ui, session)
    _use_bonus_notices(ui, session)
    ft.use_effect(lambda: control.memory.change(results_seen=session.results_seen), [session.results_seen])
    latest_tools = ft.use_memo(lambda: [tools], [])
    latest_tools[0] = tools
    on_menu = ft.use_memo(
        lambda: lambda: ui.run(open_menu(_menu_entries(ui, session, control, latest_tools[0]))), []
    )
    totals = ft.use_memo(lambda: [known.totals], [])
    if result is None or step == COUNTED:
        totals[0] = known.totals

    cloth = use_game_view(
        session,
        control,
        ended.game if ended else None,
        upright=not ui.display.wide,
        motion=motion,
        show_passes=settings.show_passes,
    )
    if counting:
        cloth, lower = (
            TurnedHands(session, counting, step, motion),
            score_panel(ui, session, counting, step, plan),
        )
    else:
        lower = panel(session, control, tools, plan, ended, mark_playable=settings.mark_playable)
    lower = ft.Container(lower, width=plan.width, disabled=not taps_allowed, key=bool(counting))
    width = ui.display.width - 2 * EDGE
    bar = ScoreBar(
        session.names, session.own_seat, totals[0], known.rules.target, width, ui.navigator.back, on_menu
    )
    body = [cloth, lower]
    if plan.beside_felt:
        side = kit.column([lower], width=plan.width, alignment=ft.MainAxisAlignment.END)
        body = [kit.row([cloth, side], EDGE, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)]
    return ft.Container(kit.column([bar, *body], 2), padding=ft.Padding(EDGE, 2, EDGE, 6))


def _use_count(ui: Ui, session: TableSession, motion: bool) -> int:
    """How far the showing of a result has come: the last tile, each hand in turn, and then the score."""
    games = session.view.known.games
    reached, set_reached = ft.use_state((games, COUNTED))

    async def count() -> None:
        if reached[0] != games and motion:
            await asyncio.sleep(_LAST_TILE_SECONDS)
            for step in range(COUNTED):
                set_reached((games, step))
                await asyncio.sleep(_HAND_SECONDS)
        set_reached((games, COUNTED))

    use_task(ui, count, [games])
    return reached[1] if reached[0] == games else _LAST_TILE if motion else COUNTED


def _menu_entries(ui: Ui, session: TableSession, control: HandControl, tools: Sequence[Tool]) -> list[Choice]:
    async def use(on_tap: kit.Tap) -> None:
        on_tap()

    async def explain_keys() -> None:
        control.has_keyboard = True
        await ui.tell(_("Keyboard"), keys.help_text(session, tools))

    entries: list[Choice] = [
        Option(tool.label, partial(use, tool.on_tap), icon=tool.icon) for tool in tools if tool.on_tap
    ]
    if tools and (control.has_keyboard or min(ui.display.size) >= _NARROWEST_TABLET):
        entries.append(Option(_("Keyboard"), explain_keys, icon=ft.Icons.KEYBOARD_OUTLINED))
    return entries


def _use_cover(ui: Ui, session: TableSession) -> None:
    def cover_on_leaving() -> Callable[[], None]:
        def cover() -> None:
            ui.prompts.dismiss()
            session.cover()

        ui.on_hidden.append(cover)
        return partial(ui.on_hidden.remove, cover)

    def blank() -> Callable[[], None] | None:
        if session.own_seat is not None or not session.view.known.hand:
            return None
        services.blank_when_hidden(True)
        return partial(services.blank_when_hidden, False)

    use_while(cover_on_leaving)
    use_while(blank, [bool(session.view.known.hand)])


def _use_bonus_notices(ui: Ui, session: TableSession) -> None:
    bonuses = session.view.known.bonuses
    told = ft.use_memo(lambda: [len(bonuses)], [])

    def tell() -> None:
        if len(bonuses) > told[0]:
            ui.prompts.notify_briefly(describe_bonus(bonuses[-1], session.names))
        told[0] = len(bonuses)

    ft.use_effect(tell, [len(bonuses)])


def _use_sounds(ui: Ui, session: TableSession) -> None:
    known, settings = session.view.known, ui.preferences.now
    position = (known.games, len(known.moves))
    heard = ft.use_memo(lambda: [position], [])

    def play_sound() -> None:
        if position > heard[0]:
            sound = "knock" if known.moves and not isinstance(known.moves[-1], Play) else "clack"
            ui.run(services.feedback(sound if settings.sound else None, buzz=settings.haptics))
        heard[0] = position

    ft.use_effect(play_sound, [position])
