"""The browser's address and history, through `app/web/address.js`. Elsewhere, nothing."""

from __future__ import annotations

from collections.abc import Callable

from app.device import web_page


def on_change(callback: Callable[[str], None]) -> None:
    """Call back when the person, not the app, goes to another route."""
    web_page.listen("route", callback)


def push(route: str) -> None:
    web_page.tell("pushRoute", route)


def replace(route: str) -> None:
    web_page.tell("replaceRoute", route)


def back() -> None:
    web_page.tell("goBack")
