"""Checking what a photo shows, before it becomes a count. It stands in for the count sheet meanwhile."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial

import flet as ft

from app.device import camera
from app.scorekeeper.entry.draft import Draft
from app.scorekeeper.entry.preview import preview
from app.scorekeeper.entry.tile_pad import TilePad, picked_tile
from app.scorekeeper.photo.picture import pictures
from app.scorekeeper.photo.shots import MAX_SHOTS, Mark, Shots
from app.state.ui import Ui
from app.texts import _, explain, ngettext
from app.widgets import kit, theme
from app.widgets.frame import frame, two_panes
from app.widgets.hooks import use_task, watch
from core.errors import Refusal
from core.match.tiles import Tile
from core.photo.count import ADVICE


@ft.component
def PhotoScreen(ui: Ui, draft: Draft, on_close: kit.Tap, on_save: kit.Tap) -> ft.Control:
    shots = ft.use_memo(lambda: Shots(draft.base.record.rules.highest, draft.tiles_entered()), [])
    # How many times the camera has been asked for, and whether to replace the last photo.
    asked, set_asked = ft.use_state((0, False))
    waiting, set_waiting = ft.use_state(_("Take a photo of the tiles, from above."))
    watch(shots)

    async def take() -> None:
        try:
            await _take(shots, set_waiting, again=asked[1])
        except Refusal as refusal:
            ui.run(ui.tell(_("The photo wasn’t counted"), explain(refusal)))
        if not shots.shots:
            on_close()

    def ask(again: bool) -> None:
        shots.change(None)
        set_asked((asked[0] + 1, again))

    use_task(ui, take, [asked])
    display, several = ui.display, len(draft.tallies) > 1
    title = draft.form.fields[draft.active][0] if several else draft.form.title
    bar = [kit.icon_button(ft.Icons.ARROW_BACK, _("Back"), on_close), kit.title(title, 20, theme.TOUCH)]
    keypad = kit.button(_("Keypad"), on_close, size=14, expand=True)
    if waiting:
        words = kit.announced(kit.text(waiting, 18, text_align=kit.CENTRE))
        middle = ft.Container(words, alignment=ft.Alignment.CENTER, expand=True)
        return frame(display, [kit.row(bar, 4), middle, kit.row([keypad])])
    bar.append(kit.button(_("Retake"), partial(ask, True), size=14, height=44, width=theme.scaled(80)))
    if shots.changing is not None:
        below = _changing(shots, shots.changing, display.by_height(48, 58, 80))
    else:
        more = partial(ask, False) if len(shots.shots) < MAX_SHOTS else None
        choices = [
            kit.button(_("Add a photo"), more, size=14, expand=True),
            kit.button(_("Add a tile"), shots.add_tile, size=14, expand=True),
            keypad,
        ]
        counted = draft.with_tiles(shots.tiles)
        below = [
            _verdict(shots, counted, display.by_height(40, 64, 96)),
            kit.row(choices, 8),
            _accept_button(shots, draft, counted, on_close, on_save),
        ]
    if display.wide:
        right = [ft.Container(expand=True), *below]
        return frame(display, [kit.row(bar, 4), two_panes([pictures(shots)], right)], panes=2)
    return frame(display, [kit.row(bar, 4), pictures(shots), *below])


async def _take(shots: Shots, say: Callable[[str], None], *, again: bool) -> None:
    """The counter loads while the camera is open."""
    taking = asyncio.ensure_future(camera.take_photo())
    loading = asyncio.ensure_future(camera.load_counter())
    # Its failure matters only once there is a photo to count.
    loading.add_done_callback(lambda task: task.cancelled() or task.exception())
    try:
        if photo := await taking:
            say(_("Counting…"))
            counter = await loading
            await asyncio.sleep(0.02)  # Counting doesn't yield, so those words go to the screen first.
            shots.add(photo, counter.count(photo), in_place_of_last=again)
    finally:
        if shots.shots:
            say("")


def _verdict(shots: Shots, counted: Draft, size: float) -> ft.Control:
    tally = counted.tallies[counted.active]
    lines: list[ft.Control] = [kit.figure(str(tally.value or 0), size, theme.ACCENT, text_align=kit.CENTRE)]
    if len(tally.terms) > 1:
        lines.append(kit.muted(str(tally), 15, text_align=kit.CENTRE))
    advice = "" if shots.advice is None else _(ADVICE[shots.advice])
    words = f"{_what_to_check(shots)} {advice}".strip()
    return kit.announced(
        kit.column([*lines, kit.text(words, 14, weight=kit.MEDIUM, text_align=kit.CENTRE)], 2)
    )


def _what_to_check(shots: Shots) -> str:
    doubtful = shots.doubtful
    if repeated := shots.repeated:
        return _("{tile} is counted twice. Tap a gold tile to change it.").format(tile=repeated[0])
    if foreign := shots.foreign:
        return _("{tile} isn’t in this match’s set. Tap it to change it.").format(tile=foreign[0])
    if any(mark.tile is None for mark in doubtful):
        return _("A tile may be missed: check the gold marks.")
    if doubtful:
        return ngettext("Check the gold tile.", "Check the {n} gold tiles.", len(doubtful))
    if not shots.marks_on(shots.shots[-1]):
        return _("No tiles were found in this photo.")
    return ngettext("{n} tile. Tap it to change it.", "{n} tiles. Tap any to change it.", len(shots.tiles))


def _accept_button(
    shots: Shots, draft: Draft, counted: Draft, on_close: kit.Tap, on_save: kit.Tap
) -> ft.Control:
    """It saves the game too, unless the count sheet has more to ask or to say."""
    shown = preview(counted)
    saves = len(draft.tallies) == 1 and shown.ready and not draft.form.offers_capicua

    def accept(tiles: tuple[Tile, ...]) -> None:
        draft.give_tiles(tiles)
        on_close()
        if saves:
            on_save()

    label = shown.action if saves else _("Count {pips}").format(pips=counted.tallies[draft.active].value or 0)
    return kit.main_button(label, partial(accept, shots.tiles) if shots.tiles else None)


def _changing(shots: Shots, mark: Mark, key_height: float) -> list[ft.Control]:
    if shots.first_half is not None:
        words = [picked_tile([shots.first_half], 30), kit.text(_("Now its other half."), 15, expand=True)]
    else:
        hint = (
            _("Tap both halves of the tile, or delete it.")
            if mark.place
            else _("Tap both halves of the tile.")
        )
        words = [kit.text(hint, 15, expand=True)]
    label = _("Cancel") if mark.tile is None else _("Keep {tile}").format(tile=mark.tile)
    return [
        ft.Container(kit.announced(kit.row(words, 8)), height=kit.two_lines(15)),
        TilePad(shots.highest, key_height, shots.pick_half, shots.delete),
        kit.button(label, shots.keep),
    ]
