"""Phones that run the real screens with no browser, each with storage of its own."""

import asyncio
import json
import re

import flet as ft
import httpx
from flet.controls.context import _context_page

from app import shell
from app.device import services, web_page
from app.device.file_storage import FileStorage
from core import codec
from core.match.record import Record
from tests.support.screen import Screen, controls_in, is_called, words_in

SITE = "https://bones.example/"


class Phone(Screen):
    """It waits, as a player does, for what it is to tap or see."""

    def __init__(self, folder):
        self.storage, self.seen, self.offline = FileStorage(folder), set(), False
        self._measured = set()

    async def open(self, route="/"):
        return await self.start(self.storage, route)

    async def reload(self):
        self.kill()
        await self.open(self.route)

    @property
    def app(self):
        """Flet draws a change in whichever session is current, so using a phone makes it so."""
        _context_page.set(self._session.page)
        return self._app

    @app.setter
    def app(self, app):
        self._app = app

    @property
    def route(self):
        return self.app.navigator.route

    @property
    def is_current(self):
        return _context_page.get() is self._session.page

    def kill(self):
        super().kill()
        for sending in self.app.outbox._rounds.values():
            sending.cancel()

    @property
    def words(self):
        words = list(words_in([*self._sheets, *self._session.page.views]))
        self.seen.update(words)
        return words

    @property
    def _sheets(self):
        """With no client to say that it has gone, a closed sheet stays in the page."""
        return [sheet for sheet in self._session.page._dialogs.controls if sheet.open]

    @property
    def buttons(self):
        """The names of those that can be tapped."""
        return [next(words_in(one), "") for one in self._in_reach(ft.TextButton)]

    @property
    def hand(self):
        return [name[:3] for name in self.buttons if re.match(r"\d-\d", name)]

    @property
    def title(self):
        return self._session.page.title

    def _in_reach(self, kind):
        controls = list(controls_in(self._sheets or self._session.page.views))
        disabled = {id(part) for one in controls if getattr(one, "disabled", 0) for part in controls_in(one)}
        return [one for one in controls if isinstance(one, kind) and id(one) not in disabled]

    def _find(self, kind, is_it, _name):
        return next(filter(is_it, self._in_reach(kind)))

    async def go(self, route):
        self.app.navigator.open(route)
        await self.settle()

    async def open_link(self, route):
        shell._on_route(self.app, route)
        await self.settle()

    def shows(self, text):
        return any(text in words for words in self.words)

    def count(self, name):
        return sum(is_called(name, words) for words in self.buttons)

    async def sees(self, *texts):
        await self.until(lambda: all(map(self.shows, texts)), texts)

    async def until(self, check, wanted=""):
        try:
            async with asyncio.timeout(30):
                while await self._measure_felt() or not (found := check()):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise AssertionError(f"No {wanted} among {self.words}") from None
        return found

    async def _measure_felt(self):
        """Nothing is put on it until Flutter has given its size."""
        for one in controls_in(self._session.page.views):
            is_felt = isinstance(getattr(one, "content", None), ft.Stack) and getattr(
                one, "on_size_change", None
            )
            if is_felt and one._i not in self._measured:
                self._measured.add(one._i)
                await self._session.dispatch_event(one._i, "size_change", {"w": 382, "h": 560})
                await self.settle()
                return True
        return False

    async def tap(self, *names):
        for name in names:
            await self.until(lambda name=name: self.words and self.count(name), name)
            await super().tap(name)

    async def tap_twice_at_once(self, name):
        button = self._find(ft.TextButton, lambda one: is_called(name, next(words_in(one), "")), name)
        await asyncio.gather(*(self._session.dispatch_event(button._i, "click", None) for _tap in range(2)))

    async def type(self, label, text):
        await self.sees(f"{label}=")
        await super().type(label, text)

    async def put(self, *records):
        await self.storage.write({f"match/{record.id}": codec.dumps(record) for record in records})

    async def stored(self, prefix):
        return [json.loads(text) for text in (await self.storage.items(prefix)).values()]

    async def records(self):
        return [codec.read(Record, each) for each in await self.stored("match/")]


class Phones:
    """Stands in for what a test can't have: the files that are picked, what is shared, sound and Wi-Fi."""

    def __init__(self, folder, monkeypatch, kind=Phone):
        self.folder, self.monkeypatch, self._kind = folder, monkeypatch, kind
        self.phones, self.sent, self.to_pick = [], [], []
        monkeypatch.setattr("app.device.taps.NATIVE_MOMENT_SECONDS", 0)
        monkeypatch.setattr("app.widgets.hooks._DOUBLE_TAP_SECONDS", 0.01)
        monkeypatch.setattr("app.widgets.hooks._FRAME_SECONDS", 0)
        for name in ("keep_awake", "feedback", "alert"):
            monkeypatch.setattr(services, name, lambda *_given, **_named: asyncio.sleep(0))
        monkeypatch.setattr(services, "share", self._send)
        monkeypatch.setattr(services, "save_file", self._send)
        monkeypatch.setattr(services, "pick_files", self._pick)
        monkeypatch.setattr("app.client.server.is_this_device", lambda _address: False)
        send = httpx.AsyncHTTPTransport.handle_async_request

        async def send_if_online(transport, request):
            if any(phone.offline and phone.is_current for phone in self.phones):
                raise httpx.ConnectError("This phone is offline")
            return await send(transport, request)

        monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", send_if_online)
        self.served_by("")

    def served_by(self, server, site=""):
        facts = web_page.PageFacts(site or server or SITE, True, (), server=server, reduced_motion=True)
        self.monkeypatch.setattr(web_page, "facts", lambda: facts)

    async def _send(self, *parts):
        self.sent.append(parts[-1] or parts[0])
        return "shared"

    async def _pick(self, _most):
        return self.to_pick

    async def phone(self, name="phone", route="/"):
        self.phones.append(self._kind(self.folder / name))
        return await self.phones[-1].open(route)

    async def sent_by(self, phone, *taps):
        """The text or file that those taps share or save."""
        self.sent.clear()
        await phone.tap(*taps)
        return (await phone.until(lambda: self.sent))[0]

    def kill(self):
        for phone in self.phones:
            phone.kill()
