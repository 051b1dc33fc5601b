"""Entering a game, a penalty or a carried score: by a key for each count, on the keypad, or by tiles."""

from __future__ import annotations

from enum import StrEnum, auto
from functools import partial

import flet as ft

from app import routes
from app.device import services
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor, Revision
from app.scorekeeper.entry.count_pad import CountPad
from app.scorekeeper.entry.draft import Draft, Entered
from app.scorekeeper.entry.fields import Fields
from app.scorekeeper.entry.keypad import Keypad, key_for
from app.scorekeeper.entry.preview import preview
from app.scorekeeper.entry.tile_pad import TilePad, picked_tile
from app.scorekeeper.forms import Form
from app.scorekeeper.voice import say_score
from app.state.ui import Display, Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.drafts import use_draft, use_draft_of, use_leaving_if_outdated
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_keys, use_once
from core.errors import OpenerUnknown
from core.match.events import Score


class Pad(StrEnum):
    COUNTS = auto()
    KEYPAD = auto()
    TILES = auto()


@ft.component
def EntryScreen(
    ui: Ui, editor: MatchEditor, form: Form, form_name: str, correcting: int | None
) -> ft.Control:
    """Only the parts handed the draft are drawn again at each key."""
    draft = ft.use_memo(lambda: Draft(editor, form, form_name, correcting), [])
    # Once Tab has moved the focus, Enter belongs to the button that has it.
    tabbing, set_tabbing = ft.use_state(False)
    each_hand = form.counts_tiles and len(form.fields) > 1
    usual = Pad.COUNTS if each_hand else Pad.KEYPAD
    display, parent = ui.display, routes.match(editor.record.id)
    name, basis = f"{parent}/{form_name}/{correcting}", draft.base.text
    use_leaving_if_outdated(ui, name, basis, parent)
    use_draft_of(ui, name, Entered, draft, "entered", basis)
    pad, set_pad = use_draft(ui, f"{name}/pad", Pad, usual, basis)
    photographing, set_photographing = ft.use_state(False)

    may_tie = form_name.startswith("blocked") and editor.record.rules.has_ties
    on_main = use_once(ui, lambda: _next_or_save(ui, editor, draft))
    on_tie = use_once(ui, lambda: _save(ui, editor, draft, draft.revision_with(Score(None, 0))))

    def on_key(event: ft.KeyboardEvent) -> None:
        if photographing:
            return
        if key := key_for(event):
            draft.press(key)
        elif event.key == "Tab":
            set_tabbing(True)
        elif event.key in ("Enter", "Numpad Enter") and not tabbing:
            on_main()

    def switch(to: Pad, height: float) -> ft.Control:
        """To that pad, or back from it."""
        other = usual if pad is to else to
        label = {Pad.COUNTS: _("Numbers"), Pad.KEYPAD: _("Keypad"), Pad.TILES: _("Tap tiles")}[other]
        return kit.button(label, partial(set_pad, other), size=14, height=height, width=theme.scaled(80))

    use_keys(ui, on_key)
    if photographing:
        from app.scorekeeper.photo.screen import PhotoScreen  # Only this job loads it.

        return PhotoScreen(ui, draft, partial(set_photographing, False), on_main)
    take_photo = partial(set_photographing, True)
    camera = kit.icon_button(ft.Icons.PHOTO_CAMERA, _("Count from a photo"), take_photo, theme.ACCENT)
    ways = [*([camera] if services.can_count_photos() else []), switch(Pad.TILES, 44)]
    bar = title_bar(ui, form.title, *(ways if form.counts_tiles else []), parent=parent)
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) + MARGIN) / panes - MARGIN
    size = display.by_height(30, 44, 84) * (1 if len(form.fields) > 2 else 1.5)
    top = [
        Fields(draft, size, width),
        _Verdict(draft, pad, display, grows=display.wide or pad is not Pad.COUNTS),
    ]
    main = _MainButton(draft, on_main, on_tie if may_tie else None)
    bottom = [
        _pad(pad, draft, display, width),
        kit.row([switch(Pad.KEYPAD, 56), main] if each_hand else [main], 8),
    ]
    if display.wide:
        spacer = [] if pad is Pad.COUNTS else [ft.Container(expand=True)]
        return frame(display, [bar, two_panes(top, [*spacer, *bottom])], panes=2)
    return frame(display, [bar, *top, *bottom])


async def _next_or_save(ui: Ui, editor: MatchEditor, draft: Draft) -> None:
    if (empty := draft.next_empty) is not None:
        draft.choose(empty)
    elif isinstance(revision := draft.revision(), Revision):
        await _save(ui, editor, draft, revision)
    elif isinstance(revision, OpenerUnknown):
        draft.name_starter(await actions.ask_who_started(ui, editor))


async def _save(ui: Ui, editor: MatchEditor, draft: Draft, revision: Revision) -> None:
    if await actions.save(ui, editor, revision):
        ui.navigator.back(routes.match(editor.record.id))
        if draft.form.counts_tiles:
            say_score(ui, editor.record)


def _pad(pad: Pad, draft: Draft, display: Display, width: float) -> ft.Control:
    if pad is Pad.COUNTS:
        return CountPad(width, 44 if width < 470 else 72, draft.give_count)
    key_height = min(72, (display.height - 164) / 4) if display.wide else display.by_height(44, 58, 104)
    if pad is Pad.KEYPAD:
        return Keypad(key_height, draft.press)
    return TilePad(
        draft.base.record.rules.highest, min(key_height * 4 / 3, 104), draft.pick_half, draft.delete
    )


@ft.component
def _Verdict(draft: Draft, pad: Pad, display: Display, *, grows: bool) -> ft.Control:
    shown, size = preview(draft), display.by_height(14, 16, 22)
    hint = _("Tap both halves of each tile. Bones adds them up.") if pad is Pad.TILES else draft.form.hint
    words = [kit.text(shown.headline, size + 2, shown.ink, weight=kit.BOLD)] if shown.headline else []
    if detail := shown.detail if shown.headline else hint:
        words.append(kit.text(detail, size))
    parts = [kit.announced(kit.column(words, 2))]
    if tiles := draft.tallies[draft.active].tiles:
        faces = [picked_tile(halves, 1.7 * size) for halves in tiles]
        parts.insert(0, kit.row(faces, 6, wrap=True, run_spacing=4))
    if draft.form.offers_capicua:
        chip = kit.chip(_("Capicúa: score double"), draft.flip_capicua, chosen=draft.entered.capicua)
        parts.append(kit.chips([chip]))
    inside = kit.column([kit.scrolling(parts, 6)] if grows else parts, 6)
    return kit.card(inside, ft.Padding.symmetric(horizontal=12, vertical=8), expand=grows)


@ft.component
def _MainButton(draft: Draft, on_tap: kit.Tap, on_tie: kit.Tap | None) -> ft.Control:
    if on_tie and not any(tally.terms for tally in draft.tallies):
        return kit.button(_("It was a tie: skip the counts"), on_tie, size=15, height=56, expand=True)
    shown = preview(draft)
    return kit.main_button(shown.action, on_tap if shown.ready else None, expand=True)
