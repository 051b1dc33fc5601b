"""Text, buttons and cards in the app's look. Each button is at least a finger wide."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import flet as ft

from app.device.taps import double_taps
from app.texts import _
from app.widgets import text_fit, theme
from app.widgets.measured import Measured, Size
from core.text.direction import without_direction_marks

Tap: TypeAlias = Callable[[], object]
Typed: TypeAlias = Callable[[str], object]
Painted = TypeVar("Painted", bound=ft.LayoutControl)
MEDIUM, BOLD = ft.FontWeight.W_500, ft.FontWeight.BOLD
CENTRE = ft.TextAlign.CENTER
_PLAIN = ft.TextStyle(height=text_fit.LINE_HEIGHT, letter_spacing=0, weight=ft.FontWeight.W_400)
_BUTTON_PADDING = 4
# The least room that a label has in a button across a small phone, and in one that shares a row.
_ROOM_ALONE, _ROOM_IN_A_ROW = 260, 44


def text(
    value: str, size: float = 16, color: str = theme.INK, *, lines: int | None = None, **more: Any
) -> ft.Text:
    """`lines` caps its height, with an ellipsis. No name in it can reverse the score beside it."""
    overflow = ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP
    return ft.Text(
        without_direction_marks(value),
        size=theme.scaled(size),
        color=color,
        max_lines=lines,
        overflow=overflow,
        style=_PLAIN,
        **more,
    )


def fitted(value: str, size: float, color: str, box: Size, **more: Any) -> ft.Text:
    """In whole words, with type as much smaller as a box of this width and height needs."""
    return _in_type(value, text_fit.size_to_fit(value, theme.scaled(size), *box), color, box[1], **more)


def _in_type(value: str, pixels: float, color: str, height: float, **more: Any) -> ft.Text:
    lines = text_fit.lines_in(height, pixels)
    return text(value, pixels / theme.scaled(1), color, lines=lines, **{"weight": MEDIUM, **more})


def two_lines(size: float) -> float:
    return theme.scaled(size) * 2.5 + 2


def muted(value: str, size: float = 14, **more: Any) -> ft.Text:
    return text(value, size, theme.MUTED, **more)


def heading(value: str, size: float = 18, color: str = theme.INK, **more: Any) -> ft.Control:
    return ft.Semantics(header=True, container=True, content=text(value, size, color, weight=MEDIUM, **more))


def title(value: str, size: float, height: float) -> ft.Control:
    """A heading that takes the rest of its row, in type as small as it needs to show whole."""

    def draw(fit: float, **measuring: Any) -> ft.Control:
        words = ft.Semantics(header=True, container=True, content=_in_type(value, fit, theme.INK, height))
        return ft.Container(words, expand=True, **measuring)

    return Measured(lambda box: text_fit.size_to_fit(value, theme.scaled(size), box[0], height), draw)


def figure(value: str, size: float, color: str, *, line_height: float = 1.1, **more: Any) -> ft.Text:
    """A number to read from across the table. It is large already, so large text leaves it be."""
    style = ft.TextStyle(height=line_height, letter_spacing=0)
    return ft.Text(
        without_direction_marks(value), size=size, color=color, weight=BOLD, max_lines=1, style=style, **more
    )


def column(controls: Sequence[ft.Control], gap: float = theme.GAP, **more: Any) -> ft.Column:
    more.setdefault("horizontal_alignment", ft.CrossAxisAlignment.STRETCH)
    return ft.Column(list(controls), spacing=gap, **more)


def row(controls: Sequence[ft.Control], gap: float = theme.GAP, **more: Any) -> ft.Row:
    return ft.Row(list(controls), spacing=gap, **more)


def scrolling(controls: Sequence[ft.Control], gap: float = theme.GAP, **more: Any) -> ft.Column:
    return column(controls, gap, scroll=ft.ScrollMode.AUTO, expand=True, **more)


def card(content: ft.Control, padding: ft.PaddingValue = 14, **more: Any) -> ft.Container:
    return ft.Container(content, padding=padding, bgcolor=theme.CARD, border_radius=theme.RADIUS, **more)


def felt(content: ft.Control | None, **more: Any) -> ft.Container:
    """The green cloth in its wooden rim."""
    return ft.Container(
        content,
        gradient=ft.RadialGradient(colors=list(theme.CLOTH), radius=0.9),
        border=ft.Border.all(theme.RIM, theme.WOOD),
        border_radius=24,
        clip_behavior=ft.ClipBehavior.NONE,
        **more,
    )


def named(name: str, content: ft.Control, **more: Any) -> ft.Control:
    """One name for a screen reader, in place of whatever the content would say."""
    return ft.Semantics(label=name, exclude_semantics=True, content=content, **more)


def announced(content: ft.Control, **more: Any) -> ft.Control:
    """A screen reader says it again each time that it changes."""
    return ft.Semantics(live_region=True, container=True, content=content, **more)


def pressable(
    content: ft.Control,
    on_tap: Tap | None,
    *,
    fill: str | None = None,
    edge: ft.BorderSide | None = None,
    radius: float = theme.RADIUS,
    padding: ft.PaddingValue = 0,
    repeats: bool = False,
    **more: Any,
) -> ft.Control:
    """Any content as a button that touch, keyboards and screen readers can all work.

    A double tap acts once, unless it `repeats`: a key or a step, which stays in place to be tapped again.
    """

    def clicked(event: ft.Event[ft.TextButton]) -> None:
        if on_tap is not None and (repeats or double_taps.may_act(event.data)):
            on_tap()

    style = ft.ButtonStyle(
        bgcolor=fill, side=edge, shape=ft.RoundedRectangleBorder(radius=radius), padding=padding
    )
    pressed = ft.TextButton(content, on_click=clicked, disabled=on_tap is None, style=style, **more)
    if not isinstance(content, ft.Semantics):
        return pressed
    # Unmerged, a screen reader would meet the button and its name as two things.
    expand, pressed.expand = pressed.expand, None
    return ft.MergeSemantics(pressed, expand=expand)


def button(
    label: str,
    on_tap: Tap | None,
    *,
    fill: str | None = None,
    size: float = 16,
    height: float | None = None,
    name: str | None = None,
    **more: Any,
) -> ft.Control:
    """Filled with a colour for a main action, else outlined. With no `on_tap` it is disabled.

    A label that would be cut, or broken inside a word, gets smaller type.
    """
    if on_tap is None:
        fill, ink = fill and theme.KEY, theme.MUTED
    else:
        ink = theme.INK if fill in (None, theme.KEY) else theme.ON_FILL
    edge = None if fill else ft.BorderSide(1, theme.OUTLINE if on_tap else theme.RULE)
    padding = ft.Padding.symmetric(horizontal=_BUTTON_PADDING)
    tall = height or max(theme.TOUCH, theme.scaled(44))

    def type_size(box: Size) -> float:
        return text_fit.size_to_fit(label, theme.scaled(size), box[0] - 2 * _BUTTON_PADDING, tall)

    def draw(fit: float, **measuring: Any) -> ft.Control:
        words = _in_type(label, fit, ink, tall, text_align=CENTRE, semantics_label=name)
        return pressable(
            words, on_tap, fill=fill, edge=edge, padding=padding, height=tall, **more, **measuring
        )

    least_room = _ROOM_IN_A_ROW if more.get("expand") else _ROOM_ALONE
    if "width" in more or text_fit.width_of(label) * theme.scaled(size) <= least_room:
        return draw(type_size((more.get("width", math.inf), tall)))
    return Measured(type_size, draw)


def main_button(label: str, on_tap: Tap | None, **more: Any) -> ft.Control:
    return button(label, on_tap, **{"fill": theme.ACCENT_FILL, "size": 20, "height": 56, **more})


def icon_button(
    icon: ft.IconData, name: str, on_tap: Tap | None, color: str = theme.INK, **more: Any
) -> ft.Control:
    picture = ft.Icon(icon, color=color if on_tap else theme.OUTLINE, size=24, semantics_label=name)
    return pressable(picture, on_tap, width=theme.TOUCH, height=theme.TOUCH, **more)


def more_button(on_tap: Tap) -> ft.Control:
    return icon_button(ft.Icons.MORE_VERT, _("More"), on_tap)


def link_card(content: ft.Control, name: str, on_tap: Tap, icon: ft.IconData | None = None) -> ft.Control:
    """A card that leads somewhere."""
    arrow = ft.Icon(icon or ft.Icons.CHEVRON_RIGHT, color=theme.MUTED, size=20)
    inside = named(name, row([ft.Container(content, expand=True), arrow], 6))
    return pressable(
        inside, on_tap, fill=theme.CARD, padding=ft.Padding.symmetric(horizontal=14, vertical=12)
    )


def chip(label: str, on_tap: Tap, *, chosen: bool | None = None, **more: Any) -> ft.Control:
    """A short choice. A chosen one is filled and ticked, so colour alone never carries it."""
    ink = theme.ON_FILL if chosen else theme.INK
    tick = [ft.Icon(ft.Icons.CHECK, size=18, color=ink)] if chosen else []
    words = text(label, 15, ink, weight=MEDIUM, text_align=CENTRE, expand=True, expand_loose=True)
    inside = named(label, row([*tick, words], 4, tight=True), selected=chosen)
    fill = theme.ACCENT_FILL if chosen else theme.KEY
    return pressable(
        inside, on_tap, fill=fill, radius=12, padding=ft.Padding.symmetric(horizontal=12, vertical=14), **more
    )


def tab(label: str, on_tap: Tap, *, chosen: bool) -> ft.Control:
    """One of a row that shares the width. The chosen one is underlined."""
    words = text(label, 15, theme.ACCENT if chosen else theme.MUTED, lines=1, weight=MEDIUM)
    under = ft.Border(bottom=ft.BorderSide(3, theme.ACCENT) if chosen else ft.BorderSide(1, theme.RULE))
    inside = ft.Container(words, height=theme.TOUCH, alignment=ft.Alignment.CENTER, border=under)
    return pressable(named(label, inside, selected=chosen), on_tap, radius=0, expand=True)


def chips(controls: Sequence[ft.Control]) -> ft.Control:
    return row(controls, 8, wrap=True, run_spacing=8)


def painted_apart(control: Painted) -> Painted:
    """Flutter keeps its picture while all around it changes, as it does for whatever might fade."""
    control.animate_opacity = True
    return control


def keyed(key: str, content: ft.Control) -> ft.Control:
    """Fills its parent, and starts its content afresh when the key changes."""
    return ft.Stack([ft.Container(content, key=key, left=0, top=0, right=0, bottom=0)], expand=True)
