"""Files, sharing and the wake lock: through the hosting page in a browser, else through Flet."""

from __future__ import annotations

import contextlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import flet as ft

from app.device import native, web_page
from app.device.web_page import IN_BROWSER, ShareResult


def languages() -> tuple[str, ...]:
    """The device's languages, best first, as tags such as "es-DO"."""
    return web_page.facts().languages if IN_BROWSER else native.languages()


def can_count_photos() -> bool:
    """A phone's native build has no NumPy."""
    return IN_BROWSER or find_spec("numpy") is not None


async def keep_awake(on: bool) -> None:
    if IN_BROWSER:
        web_page.keep_awake(on)
        return
    with contextlib.suppress(RuntimeError, TimeoutError):
        await (ft.Wakelock().enable() if on else ft.Wakelock().disable())


async def feedback(sound: str | None, *, buzz: bool) -> None:
    """Play a sound from assets/sounds, and give a short vibration."""
    if IN_BROWSER:
        web_page.tell("feedback", sound, buzz)
        return
    with contextlib.suppress(RuntimeError, TimeoutError):
        if sound is not None:
            await _player(sound).play()
        if buzz:
            await ft.HapticFeedback().light_impact()


async def alert(*, sound: bool, buzz: bool) -> None:
    """For someone who may be looking elsewhere: longer than `feedback`, and heard from a hidden tab."""
    if IN_BROWSER:
        web_page.tell("alertPlayer", sound, buzz)
        return
    with contextlib.suppress(RuntimeError, TimeoutError):
        if sound:
            await _player("chime").play()
        if buzz:
            await ft.HapticFeedback().vibrate()


def set_title(title: str) -> None:
    """Of the tab or window. Flutter would leave a hidden tab's as it is."""
    if IN_BROWSER:
        web_page.tell("setTitle", title)
    else:
        ft.context.page.title = title
        ft.context.page.update()


def blank_when_hidden(on: bool) -> None:
    """While on, a page that goes out of view stays blank until this is turned off."""
    web_page.tell("blankWhenHidden", on)


@cache
def _player(sound: str) -> Any:
    import flet_audio  # Not in the browser's download.

    return flet_audio.Audio(src=f"sounds/{sound}.wav", release_mode=flet_audio.ReleaseMode.STOP)


async def save_file(name: str, mime: str, data: bytes) -> ShareResult:
    if IN_BROWSER:
        return await web_page.save_file(name, mime, data)
    return "downloaded" if await ft.FilePicker().save_file(file_name=name, src_bytes=data) else "cancelled"


async def pick_files(max_bytes: int) -> list[tuple[str, bytes | None]]:
    """Names and contents of the files chosen. A file over the limit is left unread, as None."""
    if IN_BROWSER:
        return await web_page.pick_files(max_bytes)
    picked = await ft.FilePicker().pick_files(allow_multiple=True)
    return [(file.name, _read(file.path) if file.size <= max_bytes else None) for file in picked if file.path]


async def share(text: str, png: bytes | None = None) -> ShareResult:
    if IN_BROWSER:
        return await web_page.share(text, png)
    try:
        if png is None:
            await ft.Share().share_text(text)
        else:
            await ft.Share().share_files(
                [ft.ShareFile.from_bytes(png, mime_type="image/png", name="bones.png")]
            )
    except RuntimeError:
        if png is None:
            await ft.Clipboard().set(text)
            return "copied"
        return await save_file("bones.png", "image/png", png)
    return "shared"


async def copied_text() -> str:
    if IN_BROWSER:
        return await web_page.copied_text()
    with contextlib.suppress(RuntimeError, TimeoutError):
        return await ft.Clipboard().get() or ""
    return ""


def _read(path: str) -> bytes:
    return Path(path).read_bytes()
