"""Draws the open question as a sheet under the thumb, and the current notice."""

from __future__ import annotations

import asyncio
from functools import partial

import flet as ft

from app.state.prompts import Option, Prompts, Question
from app.state.ui import Display, Ui
from app.texts import _
from app.widgets import kit, text_fit, theme

_PICTURE = 220


@ft.component
def PromptLayer(prompts: Prompts, display: Display, on_closed: kit.Tap) -> ft.Control:
    ft.use_dialog(_sheet(prompts.question, display, on_closed) if prompts.question else None)
    if not prompts.notice:
        return ft.Container(width=0, height=0)
    words = kit.text(prompts.notice, 15, theme.BACKGROUND, text_align=kit.CENTRE, weight=kit.MEDIUM)
    notice = ft.Container(words, bgcolor=theme.INK, border_radius=12, padding=12)
    spoken = kit.announced(notice)
    return ft.Container(
        spoken, top=8, left=56, right=56, alignment=ft.Alignment.TOP_CENTER, ignore_interactions=True
    )


def use_shift_after_sheet(ui: Ui) -> tuple[float, kit.Tap]:
    """Pixels by which to move the screen, too few to see, and what to call when a sheet starts to close.

    Flutter keeps the old accessible place of what moves behind a sheet, so a click there would hit the wrong
    control (flutter/flutter#186178). Moving the screen corrects it.
    """
    shift, set_shift = ft.use_state(0.0)

    async def move_and_return() -> None:
        # Nothing says when the sheet has gone, so the second move is for a slow device.
        for seconds, pixels in ((0.3, 1 / 128), (1.5, 0.0)):
            await asyncio.sleep(seconds)
            set_shift(pixels)

    return shift, lambda: ui.run(move_and_return())


def _sheet(question: Question, display: Display, on_closed: kit.Tap) -> ft.BottomSheet:
    def closed(_event: object) -> None:
        question.answer_with(None)
        on_closed()

    return ft.BottomSheet(
        ft.SafeArea(ft.Container(_contents(question, display), padding=16)),
        bgcolor=theme.CARD,
        scrollable=True,
        animation_style=ft.AnimationStyle(duration=120, reverse_duration=80),
        on_dismiss=closed,
    )


def _contents(question: Question, display: Display) -> ft.Control:
    parts = [kit.heading(question.title, 20)]
    if question.text:
        parts.append(kit.text(question.text))
    if question.picture:
        parts.append(kit.row([question.picture(_PICTURE)], alignment=ft.MainAxisAlignment.CENTER))
    for option in question.options:
        if option.destroys:
            parts.append(ft.Divider(height=1, color=theme.RULE))
        parts.append(_option(option, partial(question.answer_with, option.value), min(display.width, 640)))
    parts.append(kit.button(question.dismiss or _("Cancel"), partial(question.answer_with, None)))
    # A scrolling column takes all the height there is, so it is only for a sheet that may not fit.
    fits = _height_at_most(question, min(display.width, 640)) < display.height
    return kit.column(parts, tight=True, scroll=None if fits else ft.ScrollMode.AUTO)


def _option(option: Option[object], on_tap: kit.Tap, width: float) -> ft.Control:
    height, url = theme.scaled(52), option.url and ft.Url(option.url, ft.UrlTarget.BLANK)
    if option.icon is None:
        return kit.button(option.label, on_tap, fill=option.fill or theme.KEY, height=height, url=url)
    ink = theme.ALERT if option.destroys else theme.INK
    words = kit.fitted(option.label, 16, ink, (width - 100, height), expand=True)
    inside = kit.named(option.label, kit.row([ft.Icon(option.icon, color=ink, size=24), words], 14))
    padding, fill = ft.Padding.symmetric(horizontal=14), None if option.destroys else theme.KEY
    return kit.pressable(inside, on_tap, fill=fill, padding=padding, height=height, url=url)


def _height_at_most(question: Question, width: float) -> float:
    def height_of(words: str, size: float) -> float:
        room = (width - 32) / theme.scaled(size)
        lines = sum(text_fit.lines_needed(line, room) for line in words.splitlines())
        return lines * theme.scaled(size) * text_fit.LINE_HEIGHT + theme.GAP

    buttons = (theme.scaled(52) + theme.GAP) * (len(question.options) + 1)
    picture = (_PICTURE + theme.GAP) * bool(question.picture)
    # With a line to spare, for a link that is too long for one.
    return (
        32
        + theme.scaled(20)
        + height_of(question.title, 20)
        + height_of(question.text, 16)
        + picture
        + buttons
    )
