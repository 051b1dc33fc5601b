"""The numbers being entered, each on a card with its sum in view."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import flet as ft

from app.scorekeeper.entry.draft import Draft
from app.scorekeeper.entry.preview import preview
from app.texts import _
from app.widgets import kit, text_fit, theme
from app.widgets.hooks import memo
from app.widgets.pair_name import pair_name
from app.wording.names import Names
from core.match.seats import Team

_PADDING = 12


@ft.component
def Fields(draft: Draft, size: float, width: float) -> ft.Control:
    lowest, several = preview(draft).lowest, len(draft.tallies) > 1
    room = ((width - 8) / 2 if several else width) - 2 * _PADDING
    cards = [
        _Field(
            label,
            team,
            draft.names,
            index in lowest,
            str(tally) if len(tally.terms) > 1 else "",
            tally.value,
            index == draft.active if several else None,
            (size, room),
            draft.choose,
            index,
        )
        for index, ((label, team), tally) in enumerate(zip(draft.form.fields, draft.tallies, strict=True))
    ]
    return kit.column([kit.row(cards[start : start + 2], 8) for start in range(0, len(cards), 2)], 8)


@memo
@ft.component
def _Field(
    label: str,
    team: Team,
    names: Names,
    lowest: bool,
    terms: str,
    total: int | None,
    active: bool | None,
    size_and_room: tuple[float, float],
    on_choose: Callable[[int], None],
    index: int,
) -> ft.Control:
    (size, room), ink = size_and_room, theme.TEAM_INK[team]
    number, words = "" if total is None else str(total), max(15, size / 4)
    name = (
        pair_name(names, team, words) if label == names.team(team) else kit.text(label, words, ink, lines=1)
    )
    mark, beside = _("lowest") if lowest else "", max(15, size / 3)
    spare = (room - 16 - size * text_fit.width_of(number)) / theme.scaled(beside) - text_fit.width_of(mark)
    figures = [
        kit.figure(number or "–", size, ink if number else theme.MUTED),
        kit.muted(_end_of(terms, spare), beside, expand=True),
        kit.text(mark, beside, ink, weight=kit.BOLD),
    ]
    lines = [name, kit.row(figures, 8)]
    who = _("{player} · lowest").format(player=label) if lowest else label
    inside = kit.named(
        f"{who}: {terms} = {number}" if terms else f"{who}: {number}", kit.column(lines, 0), selected=active
    )
    padding = ft.Padding.symmetric(horizontal=_PADDING, vertical=size / 7)
    if active is None:
        return kit.card(kit.announced(inside), padding, expand=True)
    edge = ft.BorderSide(2, ink) if active else None
    return kit.pressable(
        inside, partial(on_choose, index), fill=theme.CARD, edge=edge, padding=padding, expand=True
    )


def _end_of(terms: str, room: float) -> str:
    """A long sum loses its start, since its end is where the typing is.

    >>> _end_of("9 + 5 + 12", 9), _end_of("9 + 5 + 12", 4)
    ('9 + 5 + 12', '…+ 12')
    """
    words = terms.split()
    endings = [terms, *("…" + " ".join(words[start:]) for start in range(1, len(words), 2))]
    return next((ending for ending in endings if text_fit.width_of(ending) <= room), "")
