"""Those who wait, in order. A tap offers to skip or leave, and the handle drags one along the line."""

from __future__ import annotations

from functools import partial

import flet as ft

from app.club.evening.store import EveningStore
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from core.club.evening.events import Entrant, Leave, Mode, MoveInLine, Skip
from core.club.evening.log import Log
from core.club.evening.state import Evening, title


def waiting_list(ui: Ui, store: EveningStore, log: Log) -> list[ft.Control]:
    evening = log.evening
    rows = [_row(ui, store, evening, who, place) for place, who in enumerate(log.waiting, start=1)]
    return [kit.heading(_("Waiting"), 14, theme.MUTED), kit.card(kit.column(rows, 0), 4)] if rows else []


async def offer_changes(ui: Ui, store: EveningStore, evening: Evening, who: Entrant) -> None:
    skips = who in evening.skipping
    choices: list[Choice] = [
        Option(
            _("Don’t skip after all") if skips else _("Skip a turn"),
            partial(store.add, Skip(who, not skips)),
            icon=ft.Icons.SKIP_NEXT,
        )
    ]
    if evening.settings.mode is Mode.WINNERS_STAY and who in evening.free:
        choices.append(
            Option(
                _("Put first in line"),
                partial(store.add, MoveInLine(who, 0)),
                icon=ft.Icons.VERTICAL_ALIGN_TOP,
            )
        )
    choices.append(Option(_("Leave for tonight"), partial(store.add, Leave(who)), icon=ft.Icons.LOGOUT))
    await ui.prompts.offer(title(who), "", choices)


def _row(ui: Ui, store: EveningStore, evening: Evening, who: Entrant, place: int) -> ft.Control:
    note = _("skips a turn") if who in evening.skipping else ""
    parts = [kit.muted(str(place), 15, width=24), kit.text(title(who), 17, weight=kit.MEDIUM, expand=True)]
    button = kit.pressable(
        kit.named(
            ", ".join(filter(None, [f"{place}. {title(who)}", note])), kit.row([*parts, kit.muted(note)], 4)
        ),
        lambda: ui.run(offer_changes(ui, store, evening, who)),
        padding=ft.Padding.symmetric(horizontal=10, vertical=14),
        expand=True,
    )
    if evening.settings.mode is Mode.ROTATE:
        return kit.row([button])

    def dropped(event: ft.DragTargetEvent) -> None:
        if event.src.data != who:
            ui.run(store.add(MoveInLine(event.src.data, evening.line.index(who))))

    icon = ft.Icon(ft.Icons.DRAG_HANDLE, color=theme.MUTED)
    handle = ft.Draggable(
        ft.Container(icon, width=theme.TOUCH, height=theme.TOUCH, bgcolor=theme.CARD),
        content_feedback=ft.Container(
            ft.Icon(ft.Icons.DRAG_HANDLE, color=theme.ON_FILL),
            width=theme.TOUCH,
            height=theme.TOUCH,
            bgcolor=theme.ACCENT_FILL,
            border_radius=12,
        ),
        axis=ft.Axis.VERTICAL,
        data=who,
    )
    return ft.DragTarget(kit.row([button, handle], 0), on_accept=dropped)
