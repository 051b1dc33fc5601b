"""The line of tiles, scaled to fit its felt."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from app.table.line_layout import Box, Laid, lay_out
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import TileFace
from core.events import Play
from core.game import Ends
from core.seats import Seat

# Tiles are drawn once at this size and then scaled as one, so a growing line redraws none of them.
_UNIT = 40
_SEAM = 1.5
_LARGEST_HALF = 52
_EDGE = 6
_SLIDE = ft.Animation(220, ft.AnimationCurve.EASE_OUT)
_TILES_IN_A_BATCH = 6
# From the near seat, round to the right: the way to each player, in table units.
_TOWARDS = ((0, 6), (6, 0), (0, -6), (-6, 0))


@dataclass(frozen=True)
class Fit:
    """From table units to pixels."""

    half: float
    x: float
    y: float
    quarter_turned: bool

    @staticmethod
    def of(bounds: Box, width: float, height: float) -> Fit:
        def half_for(box: Box) -> float:
            largest = min(_LARGEST_HALF, max(width, height) / 13)
            return max(1, min(largest, (width - 2 * _EDGE) / box.width, (height - 2 * _EDGE) / box.height))

        # Turning the table is a jolt, so it must gain a lot.
        turned = half_for(_quarter_turn(bounds)) > 1.35 * half_for(bounds)
        box = _quarter_turn(bounds) if turned else bounds
        half = half_for(box)
        return Fit(
            half,
            width / 2 - (box.x + box.width / 2) * half,
            height / 2 - (box.y + box.height / 2) * half,
            turned,
        )

    def pixels(self, box: Box) -> Box:
        box = _quarter_turn(box) if self.quarter_turned else box
        return Box(
            self.x + box.x * self.half,
            self.y + box.y * self.half,
            box.width * self.half,
            box.height * self.half,
        )


def _quarter_turn(box: Box) -> Box:
    return Box(-box.y - box.height, box.x, box.height, box.width)


@dataclass(frozen=True)
class EndTargets:
    """Makes the open ends places to tap, or to drop a tile on."""

    ends: Ends
    asking: bool
    on_tap: Callable[[int], None]
    on_drop: Callable[[int | None], None]


@memo
@ft.component
def LineView(
    plays: tuple[Play, ...], recent: int, facing: Seat, motion: bool, targets: EndTargets | None = None
) -> ft.Control:
    """The last `recent` tiles are ringed. Pinch to zoom."""
    size, set_size = ft.use_state((0.0, 0.0))
    there_at_first = ft.use_memo(lambda: len(plays), [])
    layers: list[ft.Control] = []
    if plays and all(size):
        line = lay_out(plays)
        fit = Fit.of(line.bounds, *size)
        settled = len(plays) - 1
        tiles = [
            _Batch(line.tiles[start : min(start + _TILES_IN_A_BATCH, settled)])
            for start in range(0, settled, _TILES_IN_A_BATCH)
        ]
        towards = _TOWARDS[(plays[-1].seat - facing - fit.quarter_turned * 3) % 4]
        slides = motion and len(plays) != there_at_first
        newest = ft.Container(_Arriving(line.tiles[-1], towards if slides else None), key=len(plays))
        rings = [_ring(laid.box) for laid in line.tiles[len(plays) - recent :]]
        world = ft.Container(
            _loose([_loose(rings), _loose(tiles), newest]),
            left=fit.x,
            top=fit.y,
            width=1,
            height=1,
            scale=fit.half / _UNIT,
            rotate=math.pi / 2 if fit.quarter_turned else 0,
            animate_position=_SLIDE if motion else None,
            animate_scale=_SLIDE if motion else None,
        )
        spoken = kit.named(_spoken(plays), ft.Container(), container=True)
        layers = [ft.Container(spoken, left=0, top=0, width=1, height=1), world]
        if targets:
            layers += [_end(end, fit.pixels(slot), targets) for end, slot in enumerate(line.slots)]
    zoomable = ft.InteractiveViewer(ft.Stack(layers, width=size[0], height=size[1]), min_scale=1, max_scale=4)
    return ft.Container(
        zoomable, expand=True, on_size_change=lambda event: set_size((event.width, event.height))
    )


def _loose(controls: list[ft.Control]) -> ft.Control:
    return ft.Stack(controls, clip_behavior=ft.ClipBehavior.NONE, fit=ft.StackFit.EXPAND)


def _face(laid: Laid) -> ft.Control:
    return TileFace(laid.first, laid.second, _UNIT - _SEAM, laid.box.height > laid.box.width)


@memo
@ft.component
def _Batch(tiles: tuple[Laid, ...]) -> ft.Control:
    """Tiles in batches, so that a long line costs a tap little more than a short one."""
    return _loose(
        [ft.Container(_face(laid), left=laid.box.x * _UNIT, top=laid.box.y * _UNIT) for laid in tiles]
    )


@ft.component
def _Arriving(laid: Laid, towards: tuple[int, int] | None) -> ft.Control:
    arrived, set_arrived = ft.use_state(towards is None)

    async def arrive() -> None:
        await asyncio.sleep(0.04)  # It must be drawn at its player's side before it can slide.
        set_arrived(True)

    ft.use_effect(arrive, [])
    dx, dy = (0, 0) if arrived or towards is None else towards
    left, top = (laid.box.x + dx) * _UNIT, (laid.box.y + dy) * _UNIT
    return _loose([ft.Container(_face(laid), left=left, top=top, animate_position=_SLIDE)])


def _ring(box: Box) -> ft.Control:
    left, top, width, height = (side * _UNIT for side in (box.x, box.y, box.width, box.height))
    return ft.Container(
        left=left - 5, top=top - 5, width=width + 8, height=height + 8, bgcolor=theme.GOLD, border_radius=9
    )


def _end(end: int, slot: Box, targets: EndTargets) -> ft.Control:
    number, asking = targets.ends[end], targets.asking
    ghost = ft.Container(
        kit.figure(
            str(number), max(13, min(slot.width, slot.height) * 0.6), theme.FELT if asking else theme.GOLD
        ),
        width=slot.width - 2,
        height=slot.height - 2,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.GOLD if asking else theme.FELT_SHADE,
        border=ft.Border.all(1.5, theme.GOLD),
        border_radius=5,
    )
    width, height = max(slot.width, 56), max(slot.height, 56)
    inside = ft.Container(ghost, alignment=ft.Alignment.CENTER, width=width, height=height)
    if asking:
        target = kit.pressable(
            kit.named(_("Play on the {n}").format(n=number), inside), partial(targets.on_tap, end)
        )
    else:
        target = kit.named(_("Open end: {n}").format(n=number), inside, container=True)
    return ft.Container(
        ft.DragTarget(target, on_accept=lambda _event: targets.on_drop(end)),
        left=slot.x + (slot.width - width) / 2,
        top=slot.y + (slot.height - height) / 2,
    )


def _spoken(plays: tuple[Play, ...]) -> str:
    """From one end to the other."""
    first = [play for play in reversed(plays) if play.end == 0]
    rest = [play for play in plays if play.end != 0]
    return _("On the table: {tiles}").format(tiles=", ".join(str(play.tile) for play in (*first, *rest)))
