"""Several phones of one club, each with the real screens and storage of its own."""

import asyncio
import itertools
from datetime import UTC, datetime, timedelta

import flet as ft
from flet.controls.context import _context_page

from app.device.file_storage import FileStorage
from core.match.events import Score
from core.match.record import Pair
from core.match.seats import Team
from tests.support.device import scored
from tests.support.screen import Screen, controls_in, words_in

_MINUTES = itertools.count()


def match(match_id, table="Ana Cruz Ben Dee", points=(150, 0), started=None):
    """Of tonight, and later than each made before it."""
    names = table.split()
    started = started or (datetime.now(UTC) - timedelta(hours=9, minutes=-next(_MINUTES))).isoformat()
    games = [Score(team, points[team]) for team in sorted(Team, key=points.__getitem__) if points[team]]
    return scored(match_id, *games, teams=(Pair(tuple(names[:2])), Pair(tuple(names[2:]))), started=started)


class Phone(Screen):
    def __init__(self, folder):
        self.storage, self.seen = FileStorage(folder), set()

    async def open(self, route="/"):
        return await self.start(self.storage, route)

    @property
    def app(self):
        """Flet draws a change in whichever session is current, so using a phone makes it so."""
        _context_page.set(self._session.page)
        return self._app

    @app.setter
    def app(self, app):
        self._app = app

    def kill(self):
        super().kill()
        for sending in self.app.outbox._rounds.values():
            sending.cancel()

    @property
    def words(self):
        words = list(words_in(self._showing))
        self.seen.update(words)
        return words

    @property
    def _showing(self):
        """With no client to say that it has gone, a closed sheet stays in the page."""
        page = self._session.page
        return [*(sheet for sheet in page._dialogs.controls if sheet.open), *page.views]

    def _find(self, kind, is_it, _name):
        return next(one for one in controls_in(self._showing) if isinstance(one, kind) and is_it(one))

    async def go(self, route):
        self.app.navigator.open(route)
        await self.settle()

    async def sees(self, *texts):
        await self.until(lambda: all(any(text in words for words in self.words) for text in texts), texts)

    async def until(self, check, wanted=""):
        try:
            async with asyncio.timeout(30):
                while not check():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise AssertionError(f"No {wanted} among {self.words}, with {self.totals}") from None

    async def tap(self, *names):
        for name in names:
            await self.until(lambda name=name: self._can_tap(name), name)
            await super().tap(name)

    async def type(self, label, text):
        await self.sees(f"{label}=")
        await super().type(label, text)

    def _can_tap(self, name):
        buttons = (one for one in controls_in(self._showing) if isinstance(one, ft.TextButton))
        labels = [next(words_in(one), "") for one in buttons if not one.disabled]
        return self.words and any(
            one.startswith(name[:-1]) if name.endswith("…") else one == name for one in labels
        )

    @property
    def totals(self):
        """Of the club's matches."""
        return {one.id: one.totals for one in self.app.club.club.matches} if self.app.club.club else None

    async def has(self, **totals):
        await self.until(lambda: self.totals == totals, totals)

    async def correct(self, record):
        await self.app.matches.save(record, replacing=await self.app.matches.load(record.id))
