"""How the device writes times and numbers, which its language doesn't tell: Spain has 1,5 and Mexico 1.5."""

from __future__ import annotations

import locale

import flet as ft

from app.device import native, web_page

_WITH_A_COMMA = "bg ca cs da de el es eu fi fr gl hr hu id it nb nl pl pt ro ru sk sl sr sv tr uk vi"
_BUT_WITH_A_POINT = "de-CH it-CH es-419 es-CU es-DO es-GT es-HN es-MX es-NI es-PA es-PE es-PR es-SV es-US"


def twelve_hour_clock() -> bool:
    if web_page.IN_BROWSER:
        return web_page.facts().twelve_hour_clock
    try:
        return not ft.context.page.media.always_use_24_hour_format
    except RuntimeError:  # No window is open.
        return False


def csv_separator() -> str:
    """Excel parts columns at semicolons wherever the comma is the decimal mark."""
    return "," if _decimal_mark() == "." else ";"


def _decimal_mark() -> str:
    if web_page.IN_BROWSER:
        return web_page.facts().decimal_mark
    try:
        # On a phone Python's locale is always C.
        if locale.setlocale(locale.LC_NUMERIC, "").partition(".")[0] == "C" and native.languages():
            return _mark_of(native.languages()[0])
        return locale.localeconv()["decimal_point"]
    except locale.Error:  # The system names a locale that it doesn't have.
        return "."
    finally:
        locale.setlocale(locale.LC_NUMERIC, "C")


def _mark_of(language: str) -> str:
    has_comma = language.partition("-")[0] in _WITH_A_COMMA.split()
    return "," if has_comma and language not in _BUT_WITH_A_POINT.split() else "."
