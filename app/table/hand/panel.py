"""The near edge of the table: whose turn it is, and the hand or the curtain in front of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from app.state.ui import Display
from app.table import commentary
from app.table.hand.control import HandControl
from app.table.hand.rack import Rack
from app.table.hand.tools import Tool
from app.table.hand.view import SHELF, hand_at_rest, hand_face_down, hand_in_play, on_shelf
from app.table.players import avatar
from app.table.session import TableSession
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from core.match.events import Pass
from core.match.state import Finished
from core.table.state import Phase, Ready

EDGE = 4
_BESIDE_THE_HAND = 128


@dataclass(frozen=True)
class PanelPlan:
    """The room for the panel on this screen."""

    width: float
    hand_height: float
    type_size: float
    beside_felt: bool
    """On a phone held sideways."""

    @staticmethod
    def of(display: Display) -> PanelPlan:
        if display.wide and display.height < 560:
            return PanelPlan(min(300, max(236, display.width * 0.36)), display.height - 180, 16, True)
        size = 22 if display.width >= 700 else 17
        return PanelPlan(
            display.width - 2 * EDGE, min(230, display.height * (0.2 if display.wide else 0.28)), size, False
        )

    @property
    def has_sides(self) -> bool:
        """There is room beside the hand for its owner and a tool or two."""
        return self.width >= 900


def panel(
    session: TableSession,
    control: HandControl,
    tools: Sequence[Tool],
    plan: PanelPlan,
    ended: Finished | None,
    *,
    mark_playable: bool,
) -> ft.Control:
    view, known, facing, names = session.view, session.view.known, session.facing, session.names
    status = _status(session, control, plan, ended)
    if session.is_spectator:
        return status
    game = ended.game if ended else None
    counts = [len(hand) for hand in game.hands] if game else known.counts
    width = min(860, plan.width - 2 * _BESIDE_THE_HAND * plan.has_sides)
    # A shared device keeps one size for everyone, so that the table doesn't jump at each turn.
    rack = Rack.fitting(max(counts) if session.own_seat is None else counts[facing], width, plan.hand_height)
    if game and session.own_seat is not None:
        order = control.memory.order(facing, game.dealt[facing])
        rows = hand_at_rest(tuple(tile for tile in order if tile in game.hands[facing]), rack)
    elif ended or known.seat is None:
        rows = hand_face_down(counts[facing], rack)
    else:
        on_turn = view.phase is Phase.PLAY and bool(view.actions and known.moves)
        rows = hand_in_play(control, rack, marked=on_turn and mark_playable)
    hand = on_shelf(rows, rack, names.seat(facing), width)
    if session.curtain is not None and not ended:
        label = _("I’m {player}: show my tiles").format(player=names.seat(session.curtain))
        fill = theme.TEAM_FILL[session.curtain.team]
        reveal = kit.main_button(label, session.lift_curtain, fill=fill, width=min(width - 8, 480), height=72)
        hand = ft.Container(reveal, width=width, height=rack.height + SHELF, alignment=ft.Alignment.CENTER)
    parts = [hand]
    if plan.has_sides:
        ring = theme.INK if view.actions and not ended else None
        owner = ft.Semantics(content=avatar(facing, names, False, 72, ring), exclude_semantics=True)
        buttons = [_ToolButton(tool.label, tool.on_tap) for tool in tools if tool.key in "SUR"]
        parts = [_beside([owner]), hand, _beside(buttons)]
    # Keyed by seat, so that nothing drawn for one player is reused for the next.
    near = kit.row(parts, 0, alignment=ft.MainAxisAlignment.CENTER, key=f"hand {known.seat}")
    return kit.column([status, near], 2, tight=True)


def _beside(controls: Sequence[ft.Control]) -> ft.Control:
    return kit.column(controls, 8, width=_BESIDE_THE_HAND, horizontal_alignment=ft.CrossAxisAlignment.CENTER)


@memo
@ft.component
def _ToolButton(label: str, on_tap: kit.Tap | None) -> ft.Control:
    return kit.button(label, on_tap, width=_BESIDE_THE_HAND - 16, height=52)


def _status(
    session: TableSession, control: HandControl, plan: PanelPlan, ended: Finished | None
) -> ft.Control:
    view, names = session.view, session.names
    first = None if ended or session.needless_answer else next(iter(view.actions), None)
    headline = commentary.ending(ended, names) if ended else _headline(session, control)
    height, room = max(48, plan.type_size * 2.4), min(plan.width - 16, 860)
    buttons = []
    if isinstance(first, Ready | Pass):
        label = _("Play this hand") if isinstance(first, Ready) else _("Pass")
        wide = min(220, room * (0.46 if session.guidance is None else 0.36))
        buttons.append(kit.main_button(label, partial(control.do, first), width=wide, height=height, size=18))
        room -= wide + 8
    ink = theme.ACCENT if first or ended or session.curtain is not None else theme.INK
    # A long hint takes more lines, and the felt gives way.
    tallest = 96 if plan.beside_felt else 84 if control.message or session.guidance is not None else height
    words = kit.fitted(
        headline, plan.type_size * (2 if ended else 1), ink, (room, tallest), text_align=kit.CENTRE
    )
    news = commentary.since_last_turn(view.known.moves, session.facing)
    detail = "" if ended or control.message else " · ".join(commentary.describe_move(m, names) for m in news)
    spoken = f"{detail}. {headline}" if detail else headline
    line = kit.named(spoken, words, live_region=True, container=True, expand=True, expand_loose=True)
    strut = ft.Container(width=0, height=(height if session.guidance is None else tallest) + 4)
    return kit.row([strut, line, *buttons, ft.Container(width=0)], 8, alignment=ft.MainAxisAlignment.CENTER)


def _headline(session: TableSession, control: HandControl) -> str:
    if session.curtain is not None:
        return _("Pass to {player}").format(player=session.names.seat(session.curtain))
    if control.lifted is not None:
        return _("{tile} fits both ends: tap one.").format(tile=control.lifted)
    if control.angled is not None:
        return _("Which way? Tap an arrow.")
    if control.message:
        return control.message
    if control.turning and session.view.actions and not isinstance(session.view.actions[0], Pass | Ready):
        return _("Play a tile, then choose which way it turns.")
    return session.guidance or commentary.whose_turn(session.view, session.names)
