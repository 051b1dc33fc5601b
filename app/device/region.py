"""How the device writes times and numbers, which its language doesn't tell: Spain has 1,5 and Mexico 1.5."""

from __future__ import annotations

import locale
from functools import cache

import flet as ft

from app.device import web_page


@cache
def _page_facts() -> web_page.PageFacts:
    return web_page.facts()


def twelve_hour_clock() -> bool:
    if web_page.IN_BROWSER:
        return _page_facts().twelve_hour_clock
    try:
        return not ft.context.page.media.always_use_24_hour_format
    except RuntimeError:  # No window is open.
        return False


def csv_separator() -> str:
    """Excel parts columns at semicolons wherever the comma is the decimal mark."""
    return "," if _decimal_mark() == "." else ";"


def _decimal_mark() -> str:
    if web_page.IN_BROWSER:
        return _page_facts().decimal_mark
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return locale.localeconv()["decimal_point"]
    except locale.Error:  # The system names a locale that it doesn't have.
        return "."
    finally:
        locale.setlocale(locale.LC_NUMERIC, "C")
