"""Home's Learn: the lesson from where it was left, and then the offer of a match."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.learn.job import LearnJob
from app.learn.script import LEARNER
from app.learn.table import NAME, LessonProgress, LessonTable
from app.state.prompts import Choice, Option
from app.table.felt import PALE, centred, on_felt
from app.table.screen import TableScreen
from app.texts import _
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, use_task
from app.widgets.match_actions import start_match
from app.widgets.tile import TileFace
from app.wording.names import BOT_NAMES
from core.match.record import Seating, paired
from core.match.rules import Rules
from core.match.seats import per_seat


@ft.component
def LessonScreen(job: LearnJob, _path: tuple[str, ...]) -> ft.Control:
    progress = job.collection(LessonProgress)
    not_yet: LessonTable | None = None
    table, set_table = ft.use_state(not_yet)

    async def keep_going() -> None:
        if table is None:
            set_table(LessonTable(progress, (await progress.get(NAME) or LessonProgress()).steps))
        else:
            await job.retry_or_leave(table.run)

    async def start_again() -> None:
        set_table(LessonTable(progress, 0))

    async def open_menu(first: Sequence[Choice]) -> None:
        more: list[Choice] = [
            job.page_choice(_("Rules"), routes.RULES, ft.Icons.MENU_BOOK_OUTLINED),
            Option(_("Start again"), start_again, icon=ft.Icons.REPLAY),
        ]
        await job.prompts.menu(_("A first game"), "", [*more, *first])

    use_task(job, keep_going, [table])
    on_menu = ft.use_memo(lambda: open_menu, [])
    if table is None:
        return kit.keyed("none", ft.Container())
    if table.is_finished:
        return kit.keyed("finished", _Finished(job, lambda: job.run(start_again())))
    return kit.keyed(f"table {id(table)}", TableScreen(job, table, on_menu, None))


@ft.component
def _Finished(job: LearnJob, start_again: kit.Tap) -> ft.Control:
    seating = Seating(per_seat(lambda seat: None if seat is LEARNER else "random"))
    names = (job.preferences.now.own_name or _("Player {n}").format(n=1), *BOT_NAMES[1:])
    play = use_once(job, lambda: start_match(job, job.matches, Rules(), paired(names), seating))
    half = job.display.by_height(24, 40, 56)
    tiles = [TileFace(8, 5, half, False), TileFace(5, 5, half, True), TileFace(5, 9, half, False)]
    words = [
        kit.row(tiles, 1, tight=True),
        on_felt(_("You know how to play"), 26, weight=kit.BOLD),
        on_felt(_("Now try a whole match against the easy bots."), 17, PALE),
    ]
    others = [
        kit.button(_("Rules"), partial(job.navigator.open, routes.RULES), expand=True),
        kit.button(_("Start again"), start_again, expand=True),
    ]
    parts = [kit.felt(centred(words, 8), padding=12, expand=True), kit.row(others)]
    return frame(job.display, [title_bar(job, _("Learn")), *parts, kit.main_button(_("Play a match"), play)])
