"""Calls from the app to the web page that hosts it.

In a browser Python runs in a worker, which has no document, so each call here is a message to
`app/web/services.js`. Anywhere else there is no page: a call does nothing, or `services` asks Flet instead.
"""

import asyncio
import base64
import contextvars
import importlib
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

IN_BROWSER: bool = sys.platform == "emscripten"

ShareResult = Literal["shared", "copied", "downloaded", "cancelled", "unavailable"]
InstallWay = Literal["prompt", "home_screen", "dock", "none", "installed", "installed_apart"]
"""How Bones can be installed here, or that it is. Apple's installed apps have storage apart from Safari's."""
StorageRisk = Literal["none", "eviction", "seven_days"]
"""Why the browser might delete what is stored: to free space, or after a week with no visit."""


@dataclass(frozen=True)
class PageFacts:
    """What the page knew when the app started."""

    url: str
    can_reopen_offline: bool
    languages: tuple[str, ...]
    reloaded: bool = False
    server: str = ""
    """The server that sent the page, or that a static site names. Blank if there is neither."""
    reduced_motion: bool = False
    has_mouse: bool = False
    twelve_hour_clock: bool = False
    decimal_mark: str = "."
    host_key: str = field(default="", repr=False)
    """Of the server at `url`, if its host's page has been opened in this browser."""
    lasting_url: str = ""
    """The app's lasting address, if this is a server's own copy and the server knows one."""


@cache
def facts() -> PageFacts:
    if not IN_BROWSER:
        return PageFacts(url="", can_reopen_offline=True, languages=())
    known = json.loads(_bridge().facts)
    return PageFacts(
        known["url"],
        known["canReopenOffline"],
        tuple(known["languages"]),
        known["reloaded"],
        known["server"],
        known["reducedMotion"],
        known["hasMouse"],
        **known["region"],
        host_key=known["hostKey"],
        lasting_url=known["lasting"],
    )


def app_ready() -> None:
    """Take the loading screen away, and turn on the tree that screen readers use."""
    tell("appReady")


def set_look(language: str, dark: bool) -> None:
    """Set the page's language and theme colour, now and for the next loading screen."""
    tell("setLook", language, dark)


async def ask_to_persist() -> bool:
    """Ask the browser not to evict this address's storage. True if it agrees."""
    return IN_BROWSER and bool(await _ask("askToPersist"))


async def storage_risk() -> StorageRisk:
    risk: StorageRisk = await _ask("storageRisk") if IN_BROWSER else "none"
    return risk


async def install_way() -> InstallWay:
    way: InstallWay = await _ask("installWay") if IN_BROWSER else "installed"
    return way


async def prompt_to_install() -> bool:
    """Show the browser's own question. True if the person agrees."""
    return IN_BROWSER and bool(await _ask("promptToInstall"))


def on_update_ready(callback: Callable[[], None]) -> None:
    """Call back when a new version has been fetched, also if that has happened already."""
    listen("updateReady", callback)


def apply_update() -> None:
    """Reload this tab into the new version. Other tabs carry on as they are."""
    tell("applyUpdate")


def on_visibility(callback: Callable[[bool], None]) -> None:
    """Call back with True when the page comes into view, and False when it leaves."""
    listen("visibility", callback)


def on_network(callback: Callable[[], None]) -> None:
    """Call back when the browser finds that it has a network again."""
    listen("network", callback)


def keep_awake(on: bool) -> None:
    """Keep the screen on while the page is in view, where the browser allows."""
    tell("keepAwake", on)


async def has_voice() -> bool:
    """Whether the device itself can speak the app's language."""
    return IN_BROWSER and bool(await _ask("hasVoice"))


def prepare_voice() -> None:
    """Call it a tap or more before `say`."""
    tell("prepareVoice")


def say(text: str) -> None:
    tell("say", text)


async def save_file(name: str, mime: str, data: bytes) -> ShareResult:
    """Download a text file. Where that can't be done, open the share sheet with it, or else copy it."""
    result: ShareResult = await _ask("saveFile", name, mime, _to_text(data))
    return result


async def share(text: str, png: bytes | None = None) -> ShareResult:
    """Open the share sheet. Without one, copy the text, or download the picture if there is one."""
    result: ShareResult = await _ask("share", text, None if png is None else _to_text(png))
    return result


async def pick_files(max_bytes: int) -> list[tuple[str, bytes | None]]:
    """Names and contents of the files chosen. A file over the limit is left unread, as None."""
    picked = await _ask("pickFiles", max_bytes)
    return [(name, None if data is None else base64.b64decode(data)) for name, data in picked]


async def ask_for_pasted_text() -> str:
    """Blank if the person gives none."""
    return str(await _ask("askForPastedText")) if IN_BROWSER else ""


async def copied_text() -> str:
    """Blank if the browser won't tell."""
    return str(await _ask("copiedText"))


def go_to(address: str) -> None:
    """Leave the app for another page, in this tab."""
    tell("goTo", address)


def listen(event: str, callback: Callable[..., None]) -> None:
    """Call back on the event loop with the arguments of each such event from the page or worker."""
    if not IN_BROWSER:
        return
    loop = asyncio.get_event_loop()
    # Flet finds the current page through context variables, which a call from JavaScript lacks.
    context = contextvars.copy_context()

    def deliver(arguments: str) -> None:
        loop.call_soon(callback, *json.loads(arguments), context=context)

    _bridge().listen(event, importlib.import_module("pyodide.ffi").create_proxy(deliver))


def _bridge() -> Any:
    return importlib.import_module("bones_page")


def tell(service: str, *arguments: object) -> None:
    """Call one of the page's services, and wait for no answer."""
    if IN_BROWSER:
        _bridge().tell(service, json.dumps(arguments))


async def _ask(service: str, *arguments: object) -> Any:
    return _value_in(json.loads(await _bridge().ask(service, json.dumps(arguments))))


async def ask_for_bytes(service: str, *arguments: object) -> Any:
    """For an answer too large for JSON. Its arrays arrive as memory views."""
    return _value_in((await _bridge().askForBytes(service, json.dumps(arguments))).to_py())


def _value_in(reply: dict[str, Any]) -> Any:
    if "error" in reply:
        raise OSError(reply["error"])
    return reply["value"]


def _to_text(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")
