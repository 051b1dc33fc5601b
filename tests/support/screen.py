"""The app's real screens in a Flet session with no client, for what needs no pixels."""

import asyncio
from dataclasses import fields
from functools import cache

import flet as ft
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub
from msgpack import packb

from app import shell
from app.application import new_app
from app.state.ui import Display

ENCODE = configure_encode_object_for_msgpack(ft.BaseControl)


class Flutter(Connection):
    def __init__(self):
        super().__init__()
        self.pubsubhub, self.loop, self.messages = PubSubHub(), asyncio.get_running_loop(), []

    def send_message(self, message):
        self.messages.append(packb(message.body, default=ENCODE))


@cache
def _sent_fields(kind):
    return [field.name for field in fields(kind) if not field.metadata.get("skip")]


def controls_in(value):
    if isinstance(value, list):
        for item in value:
            yield from controls_in(item)
    elif isinstance(value, ft.BaseControl):
        yield value
        for name in _sent_fields(type(value)):
            if isinstance(part := getattr(value, name, None), list | ft.BaseControl):
                yield from controls_in(part)


def words_in(control):
    for part in controls_in(control):
        if isinstance(part, ft.Semantics) and part.label:
            yield part.label
        elif isinstance(part, ft.Text):
            yield part.semantics_label or part.value
        elif isinstance(part, ft.Icon) and part.semantics_label:
            yield part.semantics_label
        elif isinstance(part, ft.TextField):
            yield f"{part.label}={part.value}"


def is_called(name, words):
    return words.startswith(name[:-1]) if name.endswith("…") else words == name


class Screen:
    """One run of the app. A name that ends in … matches by its start."""

    async def start(self, storage, route="/"):
        self.app, self._session = new_app(storage, route, Display(390, 844)), Session(Flutter())
        _context_page.set(page := self._session.page)
        packb(self._session.get_page_patch(), default=ENCODE)
        page.render(shell.Shell, self.app, await shell.open_stored(self.app))
        page.update()
        await self.settle()
        return self

    def kill(self):
        """As a phone does: nothing is told, and nothing more runs."""
        self._session.close()
        for task in self.app.tasks:
            task.cancel()

    @property
    def words(self):
        return list(words_in(self._session.page.views))

    @property
    def messages(self):
        return self._session.connection.messages

    async def settle(self):
        """Files are read and written without waiting, so only a timer takes more turns than these."""
        for _turn in range(60):
            await asyncio.sleep(0)

    async def tap(self, *names):
        for name in names:
            button = self._find(
                ft.TextButton, lambda one, name=name: is_called(name, next(words_in(one), "")), name
            )
            await self._session.dispatch_event(button._i, "click", None)
            await self.settle()

    async def type(self, label, text):
        field = self._find(ft.TextField, lambda one: one.label == label, label)
        self._session.apply_patch(field._i, {"value": text})
        await self._session.dispatch_event(field._i, "change", text)
        await self.settle()

    def _find(self, kind, is_it, name):
        page = self._session.page
        found = [
            one
            for one in controls_in([*(one for one in page._dialogs.controls if one.open), *page.views])
            if isinstance(one, kind) and is_it(one)
        ]
        assert found, f"No {name!r} among {self.words}"
        return found[0]
