"""The line of tiles and its two open ends."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import flet as ft

from app.device import web_page
from app.state.ui import Ui
from app.table.felt import TEAM_COLOURS
from app.table.line.fit import FittedLine
from app.table.line.layout import Laid
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import TileFace
from core.match.events import Play
from core.match.game import Ends

Point: TypeAlias = tuple[float, float]

# Tiles are drawn once at this size and then scaled as one, so a growing line redraws none of them.
_UNIT = 40
_SEAM = 0.8
_SLIDE = ft.Animation(380, ft.AnimationCurve.EASE_OUT_CUBIC)
_TILES_IN_A_BATCH, _MOST_TILES = 6, 40


@dataclass(frozen=True)
class EndTargets:
    """Makes the open ends places to tap, hold, or drop a tile on."""

    asking: bool
    on_tap: Callable[[int], None]
    on_hold: Callable[[int], None]
    on_drop: Callable[[int | None], None]


def use_motion(ui: Ui) -> bool:
    """Off in Settings, or on a device that asks for reduced motion."""
    reduced = ft.use_memo(lambda: web_page.facts().reduced_motion, [])
    return ui.preferences.now.motion and not reduced


def line_view(
    plays: tuple[Play, ...], line: FittedLine, recent: int, comes_from: Point | None, *, motion: bool
) -> list[ft.Control]:
    """For a stack. The last `recent` tiles are ringed, and the newest travels from the pixel given."""
    start = comes_from and ((comes_from[0] - line.x) / line.half, (comes_from[1] - line.y) / line.half)
    rings = [None] * (len(plays) - recent) + [TEAM_COLOURS[p.seat.team] for p in plays[len(plays) - recent :]]
    tiles = list(zip(line.tiles, rings, [None] * (len(plays) - 1) + [start], strict=True))
    # Those still empty too, since Flutter would build every tile again if a batch were added.
    batches = [
        _Batch(tuple(tiles[first : first + _TILES_IN_A_BATCH]), motion)
        for first in range(0, _MOST_TILES, _TILES_IN_A_BATCH)
    ]
    slide = _SLIDE if motion else None
    world = ft.Container(
        _loose(batches),
        left=line.x,
        top=line.y,
        width=1,
        height=1,
        scale=line.half / _UNIT,
        animate_position=slide,
        animate_scale=slide,
    )
    spoken = kit.named(_spoken(plays), ft.Container(), container=True)
    return [ft.Container(spoken, left=line.x, top=line.y, width=1, height=1), world]


def _loose(controls: list[ft.Control]) -> ft.Stack:
    return ft.Stack(controls, clip_behavior=ft.ClipBehavior.NONE, fit=ft.StackFit.EXPAND)


@memo
@ft.component
def _Batch(tiles: tuple[tuple[Laid, str | None, Point | None], ...], motion: bool) -> ft.Control:
    """Tiles in batches, so that a long line costs a tap little more than a short one."""
    return kit.painted_apart(_loose([_LaidTile(*tile, motion) for tile in tiles]))


@memo
@ft.component
def _LaidTile(laid: Laid, ring: str | None, start: Point | None, motion: bool) -> ft.Control:
    travels = ft.use_memo(lambda: start is not None, [])
    arrived, set_arrived = ft.use_state(not travels)
    box = laid.box
    x, y = (box.x, box.y) if arrived or not start else (start[0] - box.width / 2, start[1] - box.height / 2)
    edge = ft.Border.all(3, ring or ft.Colors.TRANSPARENT)
    face = ft.Container(
        TileFace(laid.first, laid.second, _UNIT - _SEAM, box.height > box.width),
        foreground_decoration=ft.BoxDecoration(border=edge, border_radius=6.5) if ring else None,
        # It must be drawn at its player's seat before it can slide, and this says that it has been.
        on_size_change=(lambda _event: set_arrived(True)) if travels else None,
    )
    return ft.Container(face, left=x * _UNIT, top=y * _UNIT, animate_position=_SLIDE if motion else None)


def open_ends(ends: Ends, line: FittedLine, targets: EndTargets | None, *, motion: bool) -> list[ft.Control]:
    """For the same stack."""
    diameter = round(min(72, max(32, 1.25 * line.half)))
    side = max(44, diameter + 14)
    middles = map(line.middle_of, line.slots)
    return [
        ft.Container(
            _End(end, ends[end], diameter, side, targets),
            left=x - side / 2,
            top=y - side / 2,
            animate_position=_SLIDE if motion else None,
        )
        for end, (x, y) in enumerate(middles)
    ]


@memo
@ft.component
def _End(end: int, number: int, diameter: float, side: float, targets: EndTargets | None) -> ft.Control:
    asking = targets is not None and targets.asking
    disc = ft.Container(
        kit.figure(str(number), diameter * 0.64, theme.ON_FILL),
        width=diameter,
        height=diameter,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.GOLD,
        shape=ft.BoxShape.CIRCLE,
        clip_behavior=ft.ClipBehavior.NONE,
    )
    halo = ft.Container(
        disc,
        width=side,
        height=side,
        alignment=ft.Alignment.CENTER,
        bgcolor=ft.Colors.with_opacity(0.45 if asking else 0.18, theme.GOLD),
        border=ft.Border.all(2, theme.IVORY) if asking else None,
        shape=ft.BoxShape.CIRCLE,
        clip_behavior=ft.ClipBehavior.NONE,
    )
    name = (_("Play on the {n}") if asking else _("Open end: {n}")).format(n=number)
    if targets is None:
        return kit.named(name, halo, container=True)

    def hold(_event: object) -> None:
        targets.on_hold(end)

    if asking:
        tap = partial(targets.on_tap, end)
        target = kit.pressable(kit.named(name, halo), tap, radius=side / 2, on_long_press=hold)
    else:
        target = kit.named(name, ft.GestureDetector(halo, on_long_press=hold), container=True)
    return ft.DragTarget(target, on_accept=lambda _event: targets.on_drop(end))


def _spoken(plays: tuple[Play, ...]) -> str:
    """From one end to the other."""
    first = [play for play in reversed(plays) if play.end == 0]
    rest = [play for play in plays if play.end != 0]
    return _("On the table: {tiles}").format(tiles=", ".join(str(play.tile) for play in (*first, *rest)))
