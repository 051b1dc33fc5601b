"""The bracket as a picture, to look through at the desk and to share."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import flet as ft
import flet.canvas as cv

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament import wording
from app.tournament.base_desk import Desk
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, title_bar
from app.widgets.hooks import memo, use_once
from app.widgets.sharing import save_file, share
from core.text.direction import without_direction_marks
from core.tournament.drawing import CAPTION, INSET, PICTURE, SCORE, TITLE, TYPE, Box, Sheet, draw
from core.tournament.schedule import Side
from core.tournament.state import Tournament
from core.tournament.views import Stage

_EDGE, _NAME, _NOTE = 24, 56, 18
# Names are never smaller than this on arrival. A larger bracket is dragged and pinched.
_LEAST_SCALE = 0.55
_LEFT, _RIGHT = ft.Alignment.CENTER_LEFT, ft.Alignment.CENTER_RIGHT


@ft.component
def BracketScreen(ui: Ui, desk: Desk) -> ft.Control:
    state = desk.state
    pages = ft.use_memo(lambda: draw(state, PICTURE), [len(state.log)])
    number, set_number = ft.use_state(0)
    picture: ft.Ref[ft.Screenshot] = ft.use_memo(ft.Ref, [])
    sheets = tuple(pages[min(number, len(pages) - 1)])
    width, height = _size(sheets)
    scale = min(1, max(_LEAST_SCALE, (ui.display.width - 2 * MARGIN) / width))

    async def capture() -> bytes:
        assert picture.current is not None
        return await picture.current.capture(pixel_ratio=1 / scale)

    async def save() -> None:
        if await save_file(ui, "bones-bracket.png", "image/png", await capture()):
            ui.prompts.notify_briefly(_("The picture is saved."))

    async def send() -> None:
        await share(ui, state.settings.name, await capture())

    drawing = _Drawing(state, sheets, scale)
    viewer = ft.InteractiveViewer(
        ft.Screenshot(ft.Container(drawing, bgcolor=theme.BACKGROUND), ref=picture),
        constrained=False,
        min_scale=0.1,
        max_scale=3,
        boundary_margin=ft.Margin(0, 0, ui.display.width, max(ui.display.height, height * scale / 2)),
        trackpad_scroll_causes_scale=False,
    )
    parts = [title_bar(ui, _("Bracket"), parent=routes.desk(desk.id))]
    if len(pages) > 1:
        chips = [
            kit.chip(str(at + 1), partial(set_number, at), chosen=at == number) for at in range(len(pages))
        ]
        parts.append(kit.chips(chips))
    buttons = [
        kit.button(_("Save the picture"), use_once(ui, save), height=52, expand=True),
        kit.main_button(_("Share"), use_once(ui, send), size=17, height=52, expand=True),
    ]
    spoken = kit.named(_("The bracket. Matches lists the same in words."), viewer, container=True, image=True)
    body = kit.column([*parts, kit.keyed(str(number), spoken), kit.row(buttons)], 8)
    return ft.Container(body, padding=ft.Padding(MARGIN, 4, MARGIN, MARGIN), expand=True)


def has_bracket(state: Tournament) -> bool:
    return any(match.side is not Side.ROUNDS for match in state.matches)


def _size(sheets: tuple[Sheet, ...]) -> tuple[int, int]:
    width = max(600, *(sheet.width for sheet in sheets))
    return width + 2 * _EDGE, _NAME + sum(TITLE + sheet.height for sheet in sheets) + 2 * _EDGE


@memo
@ft.component
def _Drawing(state: Tournament, sheets: tuple[Sheet, ...], scale: float) -> ft.Control:
    width, height = _size(sheets)
    pen, title = _Pen(scale, _EDGE), state.settings.name
    if state.champion:
        title += " · " + _("Champions: {team}").format(team=state.team(state.champion).name)
    shapes: list[cv.Shape] = [pen.text(0, _NAME / 2 - 8, title, 30, theme.INK, max_width=width - 2 * _EDGE)]
    top = _EDGE + _NAME
    for sheet in sheets:
        shapes += _sheet(state, sheet, _Pen(scale, top + TITLE))
        top += TITLE + sheet.height
    return cv.Canvas(shapes, width=width * scale, height=height * scale)


def _sheet(state: Tournament, sheet: Sheet, pen: _Pen) -> Iterator[cv.Shape]:
    sides = {Side.WINNERS: _("Winners’ side"), Side.LOSERS: _("Losers’ side")}
    yield pen.text(0, -TITLE / 2 + 4, sides.get(sheet.side, _("Bracket")), 26, theme.ACCENT)
    for x, match in {box.x: box.match for box in sheet.boxes}.items():
        words = _("round {n}").format(n=match.round) if match.side in sides else wording.round_name(match)
        yield pen.text(x, 14, words.capitalize(), 20, theme.MUTED)
    rules = [((box.x, box.middle), (box.x + sheet.box_width, box.middle)) for box in sheet.boxes]
    for box in sheet.boxes:
        yield from _box(state, box, sheet.box_width, pen)
    yield pen.lines([*sheet.lines, *rules])


def _box(state: Tournament, box: Box, width: int, pen: _Pen) -> Iterator[cv.Shape]:
    match, top = box.match, box.y + CAPTION
    playing = match.state is Stage.PLAYING
    notes = [_("Match {n}").format(n=match.number)]
    notes += [_("Table {code}").format(code=match.table)] if playing else [_("forfeit")] * match.forfeit
    yield pen.text(
        box.x, box.y + CAPTION / 2, " · ".join(notes), _NOTE, theme.ACCENT if playing else theme.MUTED
    )
    yield pen.rect(box.x, top, width, sum(box.slots))
    for at, team in enumerate(match.teams):
        middle, won = top + box.slots[at] / 2, team is not None and team == match.winner
        ink = theme.ACCENT if won else theme.INK if team and match.state is not Stage.DONE else theme.MUTED
        size, room = (TYPE, width - 2 * INSET - SCORE) if team else (_NOTE, width)
        yield pen.text(box.x + INSET, middle, wording.side_name(state, match, at), size, ink, max_width=room)
        if outcome := str(match.score[at]) if match.score else _("won") if won else "":
            yield pen.text(box.x + width - INSET, middle, outcome, 20, ink, _RIGHT)
        top += box.slots[at]
    if box.onward:
        yield pen.text(box.x + width + 4, box.middle, f"» {box.onward}", _NOTE, theme.MUTED)


class _Pen:
    """Makes shapes from the drawing's units, counted from `top`."""

    def __init__(self, scale: float, top: float) -> None:
        self._scale, self._top = scale, top

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float,
        ink: str,
        alignment: ft.Alignment = _LEFT,
        *,
        max_width: float = PICTURE.width,
    ) -> cv.Shape:
        style = ft.TextStyle(size=size * self._scale, color=ink, height=1.12, letter_spacing=0)
        room = max_width * self._scale
        return cv.Text(
            *self._at(x, y), without_direction_marks(words), style, alignment=alignment, max_width=room
        )

    def rect(self, x: float, y: float, width: float, height: float) -> cv.Shape:
        size = width * self._scale, height * self._scale
        return cv.Rect(*self._at(x, y), *size, border_radius=8 * self._scale, paint=ft.Paint(color=theme.KEY))

    def lines(self, lines: list[tuple[tuple[int, int], ...]]) -> cv.Shape:
        ends = [self._at(*end) for line in lines for step in pairwise(line) for end in step]
        return cv.Points(list(ends), cv.PointMode.LINES, ft.Paint(color=theme.OUTLINE, stroke_width=1.2))

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (_EDGE + x) * self._scale, (self._top + y) * self._scale
