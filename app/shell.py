"""Starts the app, and shows the screen that the route names."""

from __future__ import annotations

import asyncio
import importlib
import logging
from collections.abc import Callable
from typing import Any

import flet as ft

from app import texts
from app.device import address_bar, services, web_page
from app.device.storage import open_storage
from app.state.app import App, Display
from app.state.navigator import HOME
from app.texts import _
from app.widgets import theme
from app.widgets.hooks import use_task, watch
from app.widgets.prompt_layer import PromptLayer
from app.wording import Names
from core.seats import per_team

# By a route's first part. A screen's module is imported when it is first shown, for a quick start.
_SCREENS = {
    "": ("home", "HomeScreen"),
    "new": ("scorekeeper.new_match", "NewMatchScreen"),
    "play": ("play.new_table", "NewTableScreen"),
    "table": ("play.table_screen", "LocalTableScreen"),
    "online": ("online.start_screen", "OnlineScreen"),
    "c": ("online.code_screen", "RoomScreen"),
    "tournaments": ("tournament.list_screen", "DesksScreen"),
    "t": ("tournament.list_screen", "KeyScreen"),
    "desk": ("tournament.desk_screen", "DeskScreen"),
    "card": ("tournament.card", "CardScreen"),
    "match": ("scorekeeper.match_screen", "MatchScreen"),
    "history": ("history.screen", "HistoryScreen"),
    "rules": ("settings.rules", "RulesScreen"),
    "house-rules": ("widgets.house_rules", "HouseRulesScreen"),
    "settings": ("settings.screen", "SettingsScreen"),
}
_IN_VIEW = (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME)
_CATCH_UP_AFTER_SECONDS = 3
_WITH_AN_ID = ("match", "table", "c", "desk", "card", "t")
_THEME_MODES = {"light": ft.ThemeMode.LIGHT, "system": ft.ThemeMode.SYSTEM}


async def main(page: ft.Page) -> None:
    display = Display(page.width or 390, page.height or 844)
    app = App(open_storage(), page.route, display)
    page.title, page.padding, page.spacing = "Bones", 0, 0
    page.horizontal_alignment = ft.CrossAxisAlignment.STRETCH
    page.theme, page.dark_theme = theme.flet_theme(theme.LIGHT), theme.flet_theme(theme.DARK)
    page.on_resize = lambda event: setattr(display, "size", (event.width, event.height))
    page.on_keyboard_event = lambda event: _on_key(app, event)
    address_bar.on_change(lambda route: _on_route(app, route))
    web_page.on_update_ready(lambda: setattr(app.updates, "ready", True))
    web_page.on_visibility(lambda visible: _on_visibility(app, visible))
    if not web_page.IN_BROWSER:
        page.on_app_lifecycle_state_change = lambda event: _on_visibility(app, event.state in _IN_VIEW)
    app.storage.on_change(lambda _keys: _catch_up(app))
    try:
        await _load(app)
    except OSError:
        _catch_up(app)  # It fails again once there is a screen on which to say so.
    _apply_look(page, app)
    before = asyncio.all_tasks()
    page.render(Shell, app)
    _watch_the_drawing(page, app, before)


def _watch_the_drawing(page: ft.Page, app: App, before: set[asyncio.Task[Any]]) -> None:
    """A fault while drawing ends Flet's update task in silence, and the app would stand frozen."""

    def recover(task: asyncio.Task[Any]) -> None:
        if task.cancelled() or (fault := task.exception()) is None:
            return
        logging.getLogger(__name__).error("A screen could not be drawn", exc_info=fault)
        running = asyncio.all_tasks()
        page.session.start_updates_scheduler()
        _watch_the_drawing(page, app, running)
        if app.navigator.route != HOME:
            app.navigator.replace(HOME)
            app.run(app.tell(_("Something went wrong"), repr(fault)))

    for task in asyncio.all_tasks() - before:
        task.add_done_callback(recover)


@ft.component
def Shell(app: App) -> ft.Control:
    watch(app.navigator, app.display, app.preferences)
    settings = app.preferences.now
    look = (settings.language, settings.large_text, settings.theme)
    ft.use_memo(lambda: _apply_look(ft.context.page, app), list(look))
    ft.use_effect(ft.context.page.update, [settings.theme])
    use_task(app, lambda: _after_first_screen(app))
    name, *rest = app.navigator.route.strip("/").split("/")
    # A new key starts the screen afresh, memoised parts and all.
    key = f"{name}/{rest[:1] if name in _WITH_AN_ID else None}/{look}"
    screen = ft.Container(_screen(name)(app, tuple(rest)), key=key, left=0, top=0, right=0, bottom=0)
    return ft.SafeArea(
        ft.Stack([screen, PromptLayer(app.prompts, app.display), _Glance(app)], expand=True), expand=True
    )


@ft.component
def _Glance(app: App) -> ft.Control:
    """Keeps the loading screen's score that of the match in hand."""
    watch(app.library)
    summary = app.library.in_hand
    names = summary and Names(summary.teams)
    glance = web_page.Glance(per_team(names.team), summary.totals) if summary and names else None
    ft.use_effect(lambda: web_page.set_glance(glance), [glance])
    return ft.Container(width=0, height=0)


def _screen(name: str) -> Callable[[App, tuple[str, ...]], ft.Control]:
    module, component = _SCREENS.get(name, _SCREENS[""])
    screen: Any = getattr(importlib.import_module(f"app.{module}"), component)
    return screen  # type: ignore[no-any-return]


def _apply_look(page: ft.Page, app: App) -> None:
    settings = app.preferences.now
    language = texts.choose_language((settings.language, *services.languages()))
    texts.use_language(language)
    theme.use_large_text(settings.large_text)
    page.theme_mode = _THEME_MODES.get(settings.theme, ft.ThemeMode.DARK)
    light = (
        page.platform_brightness is ft.Brightness.LIGHT
        if settings.theme == "system"
        else settings.theme == "light"
    )
    web_page.set_look(language, dark=not light)


async def _load(app: App) -> None:
    await asyncio.gather(app.preferences.load(), app.library.refresh())


def _catch_up(app: App) -> None:
    app.elsewhere.changes += 1
    app.run(_load(app))


async def _after_first_screen(app: App) -> None:
    web_page.app_ready()
    await app.library.mend_summaries()
    # Imported only by those who have been online, since httpx is slow to load.
    if await app.live_scores.all():
        importlib.import_module("app.scorekeeper.live_score").keep_sending(app)
    if any(entry.get("status") == "waiting" for entry in (await app.entries.all()).values()):
        importlib.import_module("app.tournament.reports").keep_reporting(app)
    if await app.seats.all():
        await asyncio.sleep(_CATCH_UP_AFTER_SECONDS)
        await importlib.import_module("app.online.seats").catch_up(app)


def _on_visibility(app: App, visible: bool) -> None:
    if visible:
        _catch_up(app)
    else:
        for callback in app.on_hidden:
            callback()


def _on_route(app: App, route: str) -> None:
    if route != app.navigator.route:
        app.prompts.dismiss()
    app.navigator.follow(route)


def _on_key(app: App, event: ft.KeyboardEvent) -> None:
    if app.on_key is not None and app.prompts.question is None:
        app.on_key(event)
