"""What a window or a native build must ask of Flet, where a browser's page gives it by itself."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

import flet as ft

_languages: list[str] = []


def languages() -> tuple[str, ...]:
    return tuple(_languages)


async def read_languages(page: ft.Page) -> None:
    """Python's own locale is always C on a phone."""
    with contextlib.suppress(RuntimeError, TimeoutError):
        if info := await page.get_device_info():
            _languages[:] = [
                "-".join(filter(None, [each.language_code, each.country_code])) for each in info.locales
            ]


def on_link(page: ft.Page, callback: Callable[[str], None]) -> None:
    """Call back with a link that is opened while the app runs."""
    page.on_route_change = lambda event: callback(event.route)


def on_back(page: ft.Page, go_back: Callable[[], bool]) -> None:
    """Android's Back leaves the app only if `go_back` finds nowhere to go."""
    view = page.views[0]

    async def confirm() -> None:
        await view.confirm_pop(not go_back())

    view.can_pop, view.on_confirm_pop = False, confirm
