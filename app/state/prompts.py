"""Questions that wait for an answer, and notices that don't."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

import flet as ft

from app.texts import _

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
NOTICE_SECONDS = 4
MENU_ROWS = 6


@dataclass(frozen=True)
class Option(Generic[T_co]):
    label: str
    value: T_co
    fill: str | None = None
    url: str | None = None
    """A page that choosing it opens."""
    icon: ft.IconData | None = None
    """Each row of a menu has one."""
    destroys: bool = False
    """It then stands apart from the others."""


Choice: TypeAlias = Option[Callable[[], Awaitable[object]]]
"""An option whose value is what choosing it does."""


@dataclass(frozen=True, eq=False)
class Question:
    title: str
    text: str
    options: Sequence[Option[Any]]
    dismiss: str
    picture: Callable[[float], ft.Control] | None
    """Drawn at the size given."""
    answer: asyncio.Future[Any]

    def answer_with(self, value: object) -> None:
        if not self.answer.done():
            self.answer.set_result(value)


class Prompts(ft.Observable):
    def __init__(self) -> None:
        self.question: Question | None = None
        self.notice = ""
        self._notice_timer: asyncio.TimerHandle | None = None

    async def ask(
        self,
        title: str,
        options: Sequence[Option[T]],
        *,
        text: str = "",
        dismiss: str = "",
        picture: Callable[[float], ft.Control] | None = None,
    ) -> T | None:
        """The value of the option chosen, or None if the question is dismissed."""
        self.dismiss()
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.question = question = Question(title, text, options, dismiss, picture, answer)
        try:
            return await answer
        finally:
            if self.question is question:
                self.question = None

    async def offer(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        if chosen := await self.ask(title, choices, text=text):
            await chosen()

    async def menu(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        """With too many for one menu, the later ones are folded away. What destroys stays in sight."""
        last = [choice for choice in choices if choice.destroys]
        usual, room = [choice for choice in choices if not choice.destroys], MENU_ROWS - len(last)
        if len(usual) > room:
            rest = partial(self.menu, title, "", usual[room - 1 :])
            usual[room - 1 :] = [Option(_("Other choices"), rest, icon=ft.Icons.MORE_HORIZ)]
        await self.offer(title, text, [*usual, *last])

    def dismiss(self) -> None:
        if self.question is not None:
            self.question.answer_with(None)

    def notify_briefly(self, notice: str) -> None:
        if self._notice_timer is not None:
            self._notice_timer.cancel()
        self.notice = notice
        self._notice_timer = asyncio.get_running_loop().call_later(
            NOTICE_SECONDS, setattr, self, "notice", ""
        )
