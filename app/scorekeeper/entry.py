"""Entering a game, a penalty or a carried score, on the keypad or by tapping tiles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.draft import Draft
from app.scorekeeper.editor import MatchEditor, Revision
from app.scorekeeper.forms import Form
from app.scorekeeper.keypad import Keypad, key_for
from app.scorekeeper.preview import Preview, preview
from app.scorekeeper.tile_picker import tile_picker
from app.state.app import App
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import memo, use_keys, use_once
from core.events import Score
from core.seats import Team


@ft.component
def EntryScreen(
    app: App, editor: MatchEditor, form: Form, form_name: str, correcting: int | None
) -> ft.Control:
    """Only the parts handed the draft are drawn again at each key."""
    draft = ft.use_memo(lambda: Draft(editor, form, form_name, correcting), [])
    # Once Tab has moved the focus, Enter belongs to the button that has it.
    tabbing, set_tabbing = ft.use_state(False)
    picking, set_picking = ft.use_state(False)
    display, parent = app.display, routes.match(editor.record.id)

    async def save(revision: Revision) -> None:
        if await actions.save(app, editor, revision):
            app.navigator.back(parent)

    async def next_or_save() -> None:
        if (empty := draft.next_empty) is not None:
            draft.active = empty
        elif isinstance(revision := draft.revision(), Revision):
            await save(revision)

    on_main = use_once(app, next_or_save)
    on_tie = use_once(app, lambda: save(draft.revision_with(Score(None, 0))))

    def on_key(event: ft.KeyboardEvent) -> None:
        if key := key_for(event):
            draft.press(key)
        elif event.key == "Tab":
            set_tabbing(True)
        elif event.key in ("Enter", "Numpad Enter") and not tabbing:
            on_main()

    use_keys(app, on_key)
    switch = []
    if form.counts_tiles:
        label = _("Keypad") if picking else _("Tap tiles")
        switch.append(
            kit.button(label, lambda: set_picking(not picking), size=14, height=44, width=theme.scaled(88))
        )
    bar = title_bar(app, form.title, *switch, parent=parent)
    size = display.by_height(36, 46, 84) * (1 if len(form.fields) > 2 else 1.3)
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) + MARGIN) / panes - MARGIN
    top = [
        _Fields(draft, size, width),
        _Verdict(
            draft,
            on_tie if form_name == "blocked" else None,
            compact=picking and not display.wide,
            small=display.height < 700 or picking,
        ),
    ]
    key_height = min(72, (display.height - 164) / 4) if display.wide else display.by_height(44, 58, 104)
    pad = _Picker(draft, width) if picking else Keypad(key_height, draft.press)
    bottom = [pad, _MainButton(draft, on_main)]
    if display.wide:
        spacer = [] if picking else [ft.Container(expand=True)]
        return frame(display, [bar, two_panes(top, [*spacer, *bottom])], panes=2)
    return frame(display, [bar, *top, *bottom])


@ft.component
def _Fields(draft: Draft, size: float, width: float) -> ft.Control:
    lowest, several = preview(draft).lowest, len(draft.tallies) > 1
    room = (width - 8) / 2 - 28 if several else width - 28
    cards = [
        _Field(
            _("{player} · lowest").format(player=label) if index in lowest else label,
            team,
            str(tally),
            tally.value if len(tally.terms) > 1 else None,
            index == draft.active if several else None,
            size,
            room,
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
    typed: str,
    total: int | None,
    active: bool | None,
    size: float,
    room: float,
    on_choose: Callable[[int], None],
    index: int,
) -> ft.Control:
    ink = theme.TEAM_INK[team]
    shown = typed if total is None else f"{typed} = {total}"
    # A long sum shrinks, and then loses its start: the end is where the typing is.
    fitted = max(18, min(size, room / (0.5 * max(len(shown), 1))))
    most = round(room / (0.5 * fitted))
    visible = shown if len(shown) <= most else f"…{shown[1 - most :]}"
    number = kit.figure(visible or "–", fitted, ink if shown else theme.OUTLINE)
    line = ft.Container(number, height=size * 1.15, alignment=ft.Alignment.CENTER_LEFT)
    inside = kit.named(
        f"{label}: {shown}", kit.column([kit.text(label, 15, ink, lines=1), line], 0), selected=active
    )
    padding = ft.Padding.symmetric(horizontal=14, vertical=8)
    if active is None:
        return kit.card(kit.announced(inside), padding, expand=True)
    edge = ft.BorderSide(2, ink) if active else None
    return kit.pressable(
        inside, partial(on_choose, index), fill=theme.CARD, edge=edge, padding=padding, expand=True
    )


@ft.component
def _Verdict(draft: Draft, on_tie: kit.Tap | None, *, compact: bool, small: bool) -> ft.Control:
    shown: Preview = preview(draft)
    parts: list[ft.Control] = []
    if shown.headline:
        parts.append(kit.text(shown.headline, 18, shown.ink, weight=kit.BOLD))
    if shown.detail:
        parts.append(kit.text(shown.detail, 14 if small else 16))
    parts = [kit.announced(kit.column(parts, 2))]
    if draft.form.offers_capicua:
        flip = partial(setattr, draft, "capicua", not draft.capicua)
        parts.append(kit.chips([kit.chip(_("Capicúa: score double"), flip, chosen=draft.capicua)]))
    if on_tie and not compact and not any(tally.terms for tally in draft.tallies):
        parts.append(kit.button(_("It was a tie: skip the counts"), on_tie, size=15, height=44))
    padding = ft.Padding.symmetric(horizontal=14, vertical=10)
    if compact:  # A fixed height, so that the tiles don't move under the finger.
        return kit.card(
            kit.column([kit.scrolling(parts, 6)]),
            padding,
            height=theme.scaled(118 if draft.form.offers_capicua else 96),
        )
    return kit.card(kit.column([kit.scrolling(parts, 6)]), padding, expand=True)


@ft.component
def _Picker(draft: Draft, width: float) -> ft.Control:
    chosen = draft.tallies[draft.active].tiles
    return tile_picker(draft.base.record.rules, width, chosen, draft.tiles_elsewhere, draft.toggle)


@ft.component
def _MainButton(draft: Draft, on_tap: kit.Tap) -> ft.Control:
    shown = preview(draft)
    return kit.main_button(shown.action, on_tap if shown.ready else None)
