"""What every screen needs, and how a failure of background work is told to the person."""

from __future__ import annotations

import asyncio
import errno
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import flet as ft

from app.client.errors import RefusedError, UnreachableError
from app.device import web_page
from app.state.collection import Collection, Collections, Value
from app.state.drafts import Drafts
from app.state.matches import ChangedElsewhereError
from app.state.navigator import HOME, Navigator
from app.state.outbox import Outbox
from app.state.preferences import PreferenceStore
from app.state.prompts import Choice, Option, Prompts
from app.texts import _, explain
from core.errors import Refusal


class Display(ft.Observable):
    def __init__(self, width: float, height: float) -> None:
        self.size = (width, height)

    @property
    def width(self) -> float:
        return self.size[0]

    @property
    def height(self) -> float:
        return self.size[1]

    @property
    def wide(self) -> bool:
        """Room for two panes side by side, and too little height to stack them well."""
        return self.width >= 600 and self.width > self.height

    @property
    def short(self) -> bool:
        return self.height < 720

    def by_height(self, short: float, usual: float, tall: float) -> float:
        return short if self.short else usual if self.height < 1000 else tall


class OtherTabs(ft.Observable):
    changes = 0
    """Rises each time that another tab may have changed what is stored."""


class Keyboard:
    handler: Callable[[ft.KeyboardEvent], None] | None = None


@dataclass(eq=False)
class Ui:
    """A job that needs more extends this in its `job.py`, and is given only the fields that it declares."""

    navigator: Navigator
    prompts: Prompts
    display: Display
    keyboard: Keyboard
    preferences: PreferenceStore
    other_tabs: OtherTabs
    on_hidden: list[Callable[[], None]]
    collections: Collections
    drafts: Drafts
    outbox: Outbox
    tasks: set[asyncio.Task[bool]]

    @property
    def server_address(self) -> str:
        """With none known it is the page's own, where a proxy may have put a server. Blank off the web."""
        return self.known_server or web_page.facts().url

    @property
    def known_server(self) -> str:
        """The one chosen, or else the one that this copy of the app came with."""
        return self.preferences.now.server or web_page.facts().server

    def collection(self, kind: type[Value]) -> Collection[Value]:
        """A job's own stored values."""
        return self.collections.of(kind)

    def run(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[bool]:
        """Do something in the background. If it fails, the person is told why."""
        task = asyncio.get_running_loop().create_task(self.attempt(work))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        task.add_done_callback(lambda _task: work.close())  # It may be cancelled before it begins.
        return task

    def run_alone(self, name: str, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Start it, unless work of this name is running already."""
        if all(task.done() or task.get_name() != name for task in self.tasks):
            self.run(work()).set_name(name)

    async def retry_or_leave(self, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Work that a screen can't do without. If it fails, the person tries again or leaves."""
        while not await self.attempt(work()):
            if not await self.prompts.ask(
                _("Try again?"), [Option(_("Try again"), True)], dismiss=_("Leave")
            ):
                self.navigator.back()
                return

    def go_back(self) -> bool:
        """Closes the open question, or else the screen. False on Home, where there is neither."""
        if self.prompts.question is not None:
            self.prompts.dismiss()
        elif self.navigator.route != HOME:
            self.navigator.back()
        else:
            return False
        return True

    def page_choice(self, label: str, route: str, icon: ft.IconData | None = None) -> Choice:
        async def open_page() -> None:
            self.navigator.open(route)

        return Option(label, open_page, icon=icon)

    async def tell(self, title: str, text: str = "") -> None:
        await self.prompts.ask(title, [], text=text, dismiss=_("OK"))

    async def attempt(self, work: Coroutine[Any, Any, object]) -> bool:
        """False once the person has been told why it failed."""
        try:
            await work
        except Refusal as refusal:
            await self.tell(_("That can’t be done"), explain(refusal))
        except RefusedError as refusal:
            await self.tell(_("That can’t be done"), refusal.explain())
        except UnreachableError as trouble:
            await self.tell(*trouble.explain())
        except ChangedElsewhereError:
            text = _(
                "It was changed in another tab or window. Check it, then enter this again if it is missing."
            )
            await self.tell(_("Not saved: it has changed"), text)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                text = _("Free some space, or save a copy of old matches and delete them. Then try again.")
                await self.tell(_("Not saved: this device’s storage is full"), text)
            else:
                await self.tell(_("This device’s storage isn’t working"), error.strerror or str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("A background task failed")
            await self.tell(_("Something went wrong"), repr(error))
        else:
            return True
        return False
