"""Ticking who is here from the regulars, alone or two by two."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from app.club.job import ClubJob
from app.state.prompts import Option
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import body_width
from app.widgets.hooks import use_once, watch
from app.widgets.name_form import name_field
from core.club.evening.events import Entrant
from core.club.evening.state import title
from core.match.names import fold, typed_name


@ft.component
def WhoIsHere(
    job: ClubJob,
    here: Sequence[Entrant],
    on_arrive: Callable[[Entrant], Awaitable[None]],
    on_leave: Callable[[Entrant], Awaitable[None]],
) -> ft.Control:
    watch(job.players)
    typed, set_typed = use_draft(job, "evening/someone new", str, "")
    first_of_pair, set_first_of_pair = use_draft(job, "evening/first of pair", str, "")
    fixed_pairs, set_fixed_pairs = use_draft(job, "evening/in pairs", bool, False)
    players, alone = job.players.now, first_of_pair if fixed_pairs else ""
    present = {players.name_of(name): who for who in here for name in who}

    async def tick(name: str) -> None:
        set_typed("")
        if name in present:
            await on_leave(present[name])
        elif fixed_pairs and alone in ("", name):
            set_first_of_pair("" if alone else name)
        else:
            set_first_of_pair("")
            await on_arrive((alone, name) if fixed_pairs else (name,))

    async def add() -> None:
        if not (name := players.name_of(typed_name(typed))):
            return
        if name in present or name == alone:
            option = Option(_("Another {name}").format(name=name), True)
            if not await job.prompts.ask(_("{name} is here already.").format(name=name), [option]):
                return
            name = players.namesake(name)
        await job.players.add([name])
        await tick(name)

    # Of one width and in the order of the alphabet, so that a tick moves no name from under the next tap.
    room = body_width(job.display) - 28 + 8
    width = room // (room // 150) - 8

    def chip(name: str) -> ft.Control:
        return kit.chip(
            name, lambda: job.run(tick(name)), chosen=name in present or name == alone, width=width
        )

    on_add = use_once(job, add)
    names = sorted(players.starting_with(typed) if typed.strip() else {*players.listed, *present}, key=fold)
    field = name_field(
        _("Someone new"), typed, theme.INK, set_typed, expand=True, on_submit=lambda _event: on_add()
    )
    hint = _("Tick two people to make a pair.") if fixed_pairs else _("Tick each person who came.")
    if alone:
        hint = _("Now tick {name}’s partner.").format(name=alone)
    ways = (False, _("Alone")), (True, _("Fixed pairs"))
    two_lines = kit.two_lines(14)
    count = ngettext("{n} person here", "{n} people here", len(present))
    parts = [
        kit.heading(count if present else _("Who’s here"), 16),
        kit.chips(
            [
                kit.chip(label, partial(set_fixed_pairs, pairs), chosen=pairs == fixed_pairs)
                for pairs, label in ways
            ]
        ),
        kit.announced(
            ft.Container(kit.fitted(hint, 14, theme.MUTED, (room - 8, two_lines)), height=two_lines)
        ),
        kit.row([field, kit.button(_("Add"), on_add, fill=theme.KEY, width=96)], 8),
        kit.chips(list(map(chip, names))),
        *(kit.text(title(who), weight=kit.MEDIUM) for who in here if len(who) > 1),
    ]
    return kit.card(kit.column(parts))
