"""A game on the felt: the players where they sit, and between them the line or the new deal."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import flet as ft

from app.table import commentary
from app.table.deal_view import deal_view
from app.table.felt import PALE, on_felt, use_felt
from app.table.hand.control import HandControl
from app.table.line.fit import fit_line
from app.table.line.layout import Box
from app.table.line.view import EndTargets, Line, Point, open_ends, zoomable
from app.table.line.ways import ways_view
from app.table.players import BUBBLE, ROW_HEIGHT, SIDE_WIDTH, FacingSeat, Player, SideSeat
from app.table.session import TableSession
from app.widgets import theme
from app.widgets.hooks import Afterwards
from core.match.events import Move, Pass
from core.match.game import Game
from core.match.seats import Seat, per_seat

_TALLEST_SIDE_SEAT = 290


@dataclass(frozen=True)
class FeltPlan:
    """Where things go on a felt of this size."""

    width: float
    height: float
    seats_four: bool
    """Nobody's hand is at the near edge, so that player sits on the felt too."""

    @property
    def zoom(self) -> float:
        return 1.5 if self.width >= 700 and self.height >= 420 else 1

    @property
    def middle(self) -> Box:
        side, row = SIDE_WIDTH * self.zoom + 2, ROW_HEIGHT * self.zoom + 8
        bottom = row if self.seats_four else theme.scaled(20 * self.zoom) + 6
        return Box(side, row, max(1, self.width - 2 * side), max(1, self.height - row - bottom))

    @property
    def side_top(self) -> float:
        spare = self.height - _TALLEST_SIDE_SEAT * self.zoom
        return max(spare / 2, ROW_HEIGHT * self.zoom) if spare > 36 else 2

    @property
    def far_row(self) -> Box:
        """It takes the corners too where the side seats start below it."""
        inset = 8 if self.side_top > 2 else self.middle.x
        return Box(inset, 2, max(1, self.width - 2 * inset), self.middle.y - 2)

    def place_of(self, steps: int) -> Point:
        """Of the player so many seats on from the near one."""
        edge, beside = SIDE_WIDTH * self.zoom / 2, self.side_top + 3 * BUBBLE * self.zoom
        middle = self.width / 2
        return ((middle, self.height), (self.width - edge, beside), (middle, edge), (edge, beside))[steps % 4]


def use_game_view(
    session: TableSession,
    control: HandControl,
    ended: Game | None,
    *,
    upright: bool,
    motion: bool,
    show_passes: bool,
) -> ft.Control:
    """`ended` is a game that has just ended, to show in place of the new deal."""
    width, height, felt = use_felt()
    known, facing, names = session.view.known, session.facing, session.names
    moves, ends = (ended.moves, ended.ends) if ended else (known.moves, known.ends)
    plays, news = commentary.plays_in(moves), commentary.since_last_turn(moves, facing)
    there_at_first = ft.use_memo(lambda: plays, [])
    if not width:
        return felt()
    plan = FeltPlan(width, height, session.is_spectator)
    middle, zoom = plan.middle, plan.zoom

    def seats() -> ft.Control:
        counts = per_seat(lambda seat: len(ended.hands[seat])) if ended else known.counts
        lacks = commentary.passed_on(moves)

        def player(seat: Seat) -> Player:
            return Player(
                seat,
                names,
                seat in session.bots,
                counts[seat],
                presence=session.seat_note(seat),
                on_turn=not ended and seat in session.view.awaited,
                just_passed=_has_just_passed(moves, seat),
                lacks=tuple(lacks[seat]) if show_passes else (),
            )

        below = middle.y + middle.height
        if session.is_spectator:
            near = FacingSeat(player(facing), zoom, middle.width)
        else:
            near = on_felt(commentary.latest(moves, facing, names), 14 * zoom, PALE, lines=1)
        placed: list[ft.Control] = [
            _placed(FacingSeat(player(facing.partner), zoom, plan.far_row.width), plan.far_row),
            ft.Container(SideSeat(player(facing.partner.next), zoom), left=0, top=plan.side_top),
            ft.Container(SideSeat(player(facing.next), zoom), right=0, top=plan.side_top),
            _placed(near, Box(middle.x, below, middle.width, max(1, height - below))),
        ]
        return ft.Stack(placed, clip_behavior=ft.ClipBehavior.NONE)

    ways: list[ft.Control] = []
    if ends is None:
        centre = _placed(deal_view(session, control, middle), middle)
    else:
        line = fit_line(plays, middle, upright=upright)
        start = plan.place_of(plays[-1].seat - facing) if motion and plays != there_at_first else None
        targets = EndTargets(
            control.lifted is not None, control.choose_end, control.hold_end, control.drop_on_table
        )
        ways = ways_view(control.ways, line, (width, height), control.choose_way)
        marks = partial(
            open_ends, plays, None if ways else ends, line, None if ended else targets, motion=motion
        )
        layers = [Line(plays, line, len(commentary.plays_in(news)) or 1, start, motion), Afterwards(marks)]
        # A new key undoes a pinch, since the arrows are placed for the whole line.
        viewer = zoomable(layers, width, height, key=bool(ways))
        centre = ft.DragTarget(viewer, on_accept=lambda _event: control.drop_on_table(None))
    return felt(centre, Afterwards(seats), *ways)


def _placed(content: ft.Control, box: Box) -> ft.Control:
    return ft.Container(
        content, left=box.x, top=box.y, width=box.width, height=box.height, alignment=ft.Alignment.CENTER
    )


def _has_just_passed(moves: tuple[Move, ...], seat: Seat) -> bool:
    """It shows until that player's turn comes round again."""
    return any(isinstance(move, Pass) and move.seat is seat for move in moves[-3:])
