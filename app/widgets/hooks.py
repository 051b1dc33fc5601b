"""Hooks that tie a component to the app's parts."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar, cast

import flet as ft

from app.device import services
from app.state.club import ClubCard
from app.state.collection import ALONE
from app.state.match_links import EveningUnderWay
from app.state.ui import Ui

_DOUBLE_TAP_SECONDS = 0.45
_FRAME_SECONDS = 0.04
T = TypeVar("T")
Component = TypeVar("Component", bound=Callable[..., ft.Control])


def memo(component: Component) -> Component:
    """`ft.memo`, keeping the component's signature."""
    return cast("Component", cast("Any", ft.memo)(component))


def use_last_shown(value: T) -> T:
    """The value before, for as long as Flutter needs to paint the frame in which it changed."""
    shown, set_shown = ft.use_state([value])  # Flet would call a bare function.

    async def catch_up() -> None:
        if shown != [value]:
            await asyncio.sleep(_FRAME_SECONDS)
            set_shown([value])

    ft.use_effect(catch_up, [value])
    return shown[0]


@ft.component
def Afterwards(draw: Callable[[], ft.Control]) -> ft.Control:
    """Draws a frame later than its parent, so that it can't hold that up."""
    due = use_last_shown(draw)
    return ft.use_memo(due, [due])


def watch(*sources: ft.Observable) -> None:
    """Draw this component again when one of these long-lived parts changes."""
    for source in sources:
        ft.use_state(source)


def use_while(start: Callable[[], Callable[[], object] | None], when: Sequence[object] = ()) -> None:
    """An effect that returns how to stop it. Flet's own forgets that at the next render."""
    stops: list[Callable[[], object]] = ft.use_memo(list, [])

    def stop() -> None:
        while stops:
            stops.pop()()

    def restart() -> None:
        stop()
        if (its_stop := start()) is not None:
            stops.append(its_stop)

    ft.use_effect(restart, list(when), cleanup=stop)


def use_task(ui: Ui, work: Callable[[], Coroutine[Any, Any, object]], when: Sequence[object] = ()) -> None:
    """Run `work` on arrival and each time that `when` changes, and stop it on leaving."""

    def start() -> Callable[[], object]:
        return ui.run(work()).cancel

    use_while(start, when)


def use_loaded(ui: Ui, load: Callable[[], Awaitable[T]], when: Sequence[object] = ()) -> T | None:
    """What `load` last gave, or None until it has."""
    not_yet: T | None = None
    value, set_value = ft.use_state(not_yet)

    async def fetch() -> None:
        set_value(await load())

    use_task(ui, fetch, when)
    return value


def use_check(ui: Ui, check: Callable[[], Awaitable[bool]], when: Sequence[object] = ()) -> bool:
    """False until `check` says otherwise, so that a no costs no second drawing."""

    async def yes_or_none() -> bool | None:
        return await check() or None

    return bool(use_loaded(ui, yes_or_none, when))


def use_evening_under_way(ui: Ui) -> EveningUnderWay | None:
    stored = ui.collection(EveningUnderWay)
    watch(ui.other_tabs)
    return use_loaded(ui, lambda: stored.get(EveningUnderWay.NAME), [ui.other_tabs.changes])


def use_club_card(ui: Ui) -> ClubCard | None:
    cards = ui.collection(ClubCard)
    watch(cards, ui.other_tabs)
    return use_loaded(ui, lambda: cards.get(ALONE), [cards.revision, ui.other_tabs.changes])


def use_keys(ui: Ui, handler: Callable[[ft.KeyboardEvent], None]) -> None:
    """Give this screen the keyboard."""
    latest = ft.use_memo(lambda: [handler], [])
    latest[0] = handler

    def take() -> Callable[[], None]:
        def forward(event: ft.KeyboardEvent) -> None:
            latest[0](event)

        def release() -> None:
            if ui.keyboard.handler is forward:
                ui.keyboard.handler = None

        ui.keyboard.handler = forward
        return release

    use_while(take)


def use_awake_screen(ui: Ui, on: bool = True) -> None:
    def hold() -> Callable[[], object] | None:
        if not on:
            return None
        ui.run(services.keep_awake(True))
        return lambda: ui.run(services.keep_awake(False))

    use_while(hold, [on])


def use_once(ui: Ui, work: Callable[[], Coroutine[Any, Any, object]]) -> Callable[[], None]:
    """A tap handler that ignores more taps while `work` runs, and once it has left the screen."""
    running: set[str] = ft.use_memo(set, [])

    async def once(route: str) -> None:
        try:
            await work()
        finally:
            if ui.navigator.route == route:
                running.clear()

    def on_tap() -> None:
        if not running:
            running.add(ui.navigator.route)
            ui.run(once(ui.navigator.route))

    return on_tap


def use_taps_allowed(ui: Ui, content: object = "") -> bool:
    """False for the first moments after `content` changes, for what another player's move brings up."""
    visit = ft.use_memo(object, [content])
    no_visit: object = None
    allowed, set_allowed = ft.use_state(no_visit)

    async def allow_soon() -> None:
        await asyncio.sleep(_DOUBLE_TAP_SECONDS)
        set_allowed(visit)

    use_task(ui, allow_soon, [visit])
    return allowed is visit
