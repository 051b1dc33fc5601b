"""The line of tiles and its two open ends."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import flet as ft

from app.device import web_page
from app.state.ui import Ui
from app.table.felt import TEAM_COLOURS
from app.table.line.fit import FittedLine
from app.table.line.layout import Box, Laid
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import Afterwards, memo
from app.widgets.tile import TileFace
from core.match.events import Play
from core.match.game import Ends

Point: TypeAlias = tuple[float, float]

# Tiles are drawn once at this size and then scaled as one, so a growing line redraws none of them.
_UNIT = 40
_SEAM = 0.8
_SLIDE = ft.Animation(380, ft.AnimationCurve.EASE_OUT_CUBIC)
_MOST_TILES = 40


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


@ft.component
def Line(
    plays: tuple[Play, ...], line: FittedLine, recent: int, comes_from: Point | None, motion: bool
) -> ft.Control:
    """A layer of `zoomable`. The last `recent` tiles are ringed. The newest travels from `comes_from`."""
    start = comes_from and ((comes_from[0] - line.x) / line.half, (comes_from[1] - line.y) / line.half)
    # Each has its place from the outset, since Flutter would build every tile again if one were added.
    places = [*line.tiles, *[None] * (_MOST_TILES - len(line.tiles))]
    tiles = [
        ft.use_memo(partial(_Place, laid, start if count == len(plays) else None, motion), [laid, motion])
        for count, laid in enumerate(places, 1)
    ]

    def rings() -> ft.Control:
        ringed = list(zip(plays, line.tiles, strict=True))[len(plays) - recent :]
        return _loose([_Ring(laid.box, TEAM_COLOURS[play.seat.team]) for play, laid in ringed])

    slide = _SLIDE if motion else None
    return _loose(
        [*tiles, Afterwards(rings)],
        left=line.x,
        top=line.y,
        width=1,
        height=1,
        scale=line.half / _UNIT,
        animate_position=slide,
        animate_scale=slide,
    )


def zoomable(layers: list[ft.Control], width: float, height: float, **more: Any) -> ft.Control:
    stack = ft.Stack(layers, width=width, height=height, fit=ft.StackFit.EXPAND)
    return ft.InteractiveViewer(stack, min_scale=1, max_scale=4, **more)


def _loose(controls: list[ft.Control], **more: Any) -> ft.Stack:
    return ft.Stack(controls, clip_behavior=ft.ClipBehavior.NONE, fit=ft.StackFit.EXPAND, **more)


@ft.component
def _Place(laid: Laid | None, start: Point | None, motion: bool) -> ft.Control:
    return kit.painted_apart(_loose([_LaidTile(laid, start, motion)] if laid else []))


@ft.component
def _LaidTile(laid: Laid, start: Point | None, motion: bool) -> ft.Control:
    travels = ft.use_memo(lambda: start is not None, [])
    arrived, set_arrived = ft.use_state(not travels)
    box = laid.box
    x, y = (box.x, box.y) if arrived or not start else (start[0] - box.width / 2, start[1] - box.height / 2)
    face = TileFace(laid.first, laid.second, _UNIT - _SEAM, box.height > box.width)
    if travels:  # It must be drawn at its player's seat before it can slide, and this says that it has been.
        face = ft.Container(face, on_size_change=lambda _event: set_arrived(True))
    return ft.Container(face, left=x * _UNIT, top=y * _UNIT, animate_position=_SLIDE if motion else None)


@memo
@ft.component
def _Ring(box: Box, colour: str) -> ft.Control:
    return ft.Container(
        left=box.x * _UNIT,
        top=box.y * _UNIT,
        width=box.width * _UNIT - _SEAM,
        height=box.height * _UNIT - _SEAM,
        border=ft.Border.all(3, colour),
        border_radius=6.5,
    )


def open_ends(
    plays: tuple[Play, ...], ends: Ends | None, line: FittedLine, targets: EndTargets | None, *, motion: bool
) -> ft.Control:
    """Another layer: the line in words, and any `ends` as numbers."""
    diameter = round(min(72, max(32, 1.25 * line.half)))
    side = max(44, diameter + 14)
    discs = [
        ft.Container(
            _End(end, ends[end], diameter, side, targets),
            left=x - side / 2,
            top=y - side / 2,
            animate_position=_SLIDE if motion else None,
        )
        for end, (x, y) in enumerate(map(line.middle_of, line.slots))
        if ends
    ]
    spoken = kit.named(_spoken(plays), ft.Container(), container=True)
    return _loose([ft.Container(spoken, left=line.x, top=line.y, width=1, height=1), *discs])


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
