"""Starts the app, and shows the screen that the route names."""

from __future__ import annotations

import asyncio
import importlib
import logging
import time
from typing import Any

import flet as ft

from app import resume, routes, texts
from app.application import App, new_app
from app.device import native, services, visibility, web_page
from app.device.storage import open_storage
from app.online.held_seats import held_seats
from app.screens import SCREENS, WITH_AN_ID
from app.sending.released_queues import carry_over
from app.state.drafts import StoredDraft
from app.state.navigator import HOME
from app.state.outbox import Letter
from app.state.ui import Display
from app.texts import _
from app.widgets import theme
from app.widgets.hooks import use_task, watch
from app.widgets.prompt_layer import PromptLayer, use_shift_after_sheet

_IN_VIEW = (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME)
_CATCH_UP_AFTER_SECONDS = 3
_LIKELY_NEXT = ("app.scorekeeper.entry.screen", "app.scorekeeper.new_match")
_THEME_MODES = {"light": ft.ThemeMode.LIGHT, "system": ft.ThemeMode.SYSTEM}


async def main(page: ft.Page) -> None:
    display = Display(page.width or 390, page.height or 844)
    app = new_app(open_storage(), routes.in_link(page.route), display)
    page.title, page.padding, page.spacing = "Bones", 0, 0
    page.horizontal_alignment = ft.CrossAxisAlignment.STRETCH
    page.theme, page.dark_theme = theme.flet_theme(theme.LIGHT), theme.flet_theme(theme.DARK)
    page.on_resize = lambda event: setattr(display, "size", (event.width, event.height))
    page.on_keyboard_event = lambda event: _on_key(app, event)
    web_page.listen("route", lambda route: _on_route(app, route))
    web_page.on_update_ready(lambda: setattr(app.updates, "ready", True))
    web_page.on_visibility(lambda visible: _on_visibility(app, visible))
    web_page.on_network(app.outbox.try_now)
    if not web_page.IN_BROWSER:
        page.on_app_lifecycle_state_change = lambda event: _on_visibility(app, event.state in _IN_VIEW)
        native.on_link(page, lambda link: _on_route(app, routes.in_link(link)))
        native.on_back(page, app.go_back)
        await native.read_languages(page)
    app.storage.on_change(lambda keys: _on_stored_elsewhere(app, keys))
    resumed = await open_stored(app)
    _apply_look(page, app)
    before = asyncio.all_tasks()
    page.render(Shell, app, resumed)
    _recover_from_drawing_faults(page, app, before)


async def open_stored(app: App) -> str | None:
    """Reads what the first screen needs, and chooses that screen. Gives the match that it resumes."""
    try:
        await asyncio.gather(
            _load(app), app.drafts.load(time.time()), carry_over(app.storage, app.collection(Letter))
        )
        return await _resume(app)
    except OSError:
        _reload_stored(app)  # It fails again once there is a screen on which to say so.
        return None


def _recover_from_drawing_faults(page: ft.Page, app: App, before: set[asyncio.Task[Any]]) -> None:
    """A fault while drawing ends Flet's update task in silence, and the app would stand frozen."""

    def recover(task: asyncio.Task[Any]) -> None:
        if task.cancelled() or (fault := task.exception()) is None:
            return
        logging.getLogger(__name__).error("A screen could not be drawn", exc_info=fault)
        running = asyncio.all_tasks()
        page.session.start_updates_scheduler()
        _recover_from_drawing_faults(page, app, running)
        if app.navigator.route != HOME:
            app.navigator.replace(HOME)
            app.run(app.tell(_("Something went wrong"), repr(fault)))

    for task in asyncio.all_tasks() - before:
        task.add_done_callback(recover)


@ft.component
def Shell(app: App, resumed: str | None) -> ft.Control:
    watch(app.navigator, app.display, app.preferences)
    settings = app.preferences.now
    look = (settings.language, settings.large_text, settings.tile_numbers, settings.theme)
    ft.use_memo(lambda: _apply_look(ft.context.page, app), list(look))
    ft.use_effect(ft.context.page.update, [settings.theme])
    use_task(app, lambda: _after_first_screen(app))
    _use_visits(app, resumed)
    name, *rest = app.navigator.route.strip("/").split("/")
    # A new key starts the screen afresh, memoised parts and all.
    key = f"{name}/{rest[:1] if name in WITH_AN_ID else None}/{look}"
    shift, after_sheet = use_shift_after_sheet(app)
    content = SCREENS.get(name, SCREENS[""])(app, tuple(rest))
    screen = ft.Container(content, key=key, left=0, top=shift, right=0, bottom=-shift)
    return ft.SafeArea(
        ft.Stack(
            [screen, PromptLayer(app.prompts, app.display, after_sheet)],
            expand=True,
        ),
        expand=True,
    )


def _use_visits(app: App, resumed: str | None) -> None:
    """Notes each match that the person opens. One that the app opened itself would otherwise never lapse."""
    match = resume.match_shown(app.navigator.route)
    chosen = ft.use_ref(False)
    chosen.current = chosen.current or match != resumed

    def note() -> None:
        if match and chosen.current:
            app.run(resume.note_visit(app, match, time.time()))

    ft.use_effect(note, [match])


def _apply_look(page: ft.Page, app: App) -> None:
    settings = app.preferences.now
    language = texts.choose_language((settings.language, *services.languages()))
    texts.use_language(language)
    theme.use_large_text(settings.large_text)
    theme.use_numbers(settings.tile_numbers)
    page.theme_mode = _THEME_MODES.get(settings.theme, ft.ThemeMode.DARK)
    light = (
        page.platform_brightness is ft.Brightness.LIGHT
        if settings.theme == "system"
        else settings.theme == "light"
    )
    web_page.set_look(language, dark=not light)


async def _load(app: App) -> None:
    await asyncio.gather(
        app.preferences.load(), app.players.load(), app.matches.refresh(), app.outbox.refresh()
    )


async def _resume(app: App) -> str | None:
    """Goes on from Home to the form or match under way, and returns the match's id."""
    if app.navigator.route != HOME or web_page.facts().reloaded:  # Reloading Home stays there.
        return None
    if form := await resume.form_under_way(app, time.time()):
        app.navigator.replace(form)  # As after a reload, so that saving leads to the form's own parent.
    elif route := await resume.route_under_way(app, time.time()):
        app.navigator.open(route)
    return resume.match_shown(app.navigator.route)


def _on_stored_elsewhere(app: App, keys: list[str]) -> None:
    if not all(key.startswith(StoredDraft.PREFIX) for key in keys):  # Another tab writes one at each key.
        _reload_stored(app)


def _reload_stored(app: App) -> None:
    app.other_tabs.changes += 1
    app.run(_load(app))


async def _after_first_screen(app: App) -> None:
    if not app.navigator.route.startswith(routes.match("")):  # That screen says when its score is drawn.
        web_page.app_ready()
    await app.matches.add_missing_summaries()
    await app.players.carry_over()
    from app.sending.senders import start_sending

    await start_sending(app)
    for module in _LIKELY_NEXT:  # While Flutter draws the first screen, Python has nothing else to do.
        await asyncio.sleep(0)
        importlib.import_module(module)
    if await held_seats(app.storage, app.collections):
        await asyncio.sleep(_CATCH_UP_AFTER_SECONDS)
        from app.online.job import OnlineJob
        from app.online.seats import catch_up

        await catch_up(app.give(OnlineJob))


def _on_visibility(app: App, visible: bool) -> None:
    visibility.note(visible=visible)
    if visible:
        _reload_stored(app)
        app.outbox.try_now()
    else:
        for callback in app.on_hidden:
            callback()


def _on_route(app: App, route: str) -> None:
    if route != app.navigator.route:
        app.prompts.dismiss()
    app.navigator.follow(route)


def _on_key(app: App, event: ft.KeyboardEvent) -> None:
    if app.keyboard.handler is not None and app.prompts.question is None:
        app.keyboard.handler(event)
