"""The near edge of the table: whose turn it is, and the hand or the curtain in front of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import flet as ft

from app.state.app import App
from app.table import commentary
from app.table.hand_control import HandControl
from app.table.hand_view import Rack, hand_view
from app.table.session import TableSession
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.wording import Names
from core.events import Pass
from core.table import Phase, Ready

_BUTTONS = 44
_LONG_STATUS = 70


@dataclass(frozen=True)
class Tool:
    """A button that this kind of table adds beside Sort."""

    label: str
    key: str
    on_tap: kit.Tap | None


def panel(
    app: App, session: TableSession, control: HandControl, tool: Tool | None, width: float
) -> ft.Control:
    display, view, names = app.display, session.view, Names(session.teams)
    known = view.known
    rack = Rack.fitting(
        known.rules.hand_size,
        width,
        display.by_height(176, 260, 260) if display.wide else display.by_height(92, 176, 150),
    )
    size = display.by_height(14, 16, 20)
    height = 64 if session.is_spectator else rack.height + _BUTTONS + 4
    if session.unseen_draw:
        words = _status_lines(_("The higher tile wins the start."), "", size)
        lower = _waiting("draw", kit.main_button(_("Shuffle and deal"), session.dismiss), height)
    elif session.curtain is not None:
        name = names.seat(session.curtain)
        held = commentary.tiles_left(known.counts[session.curtain])
        words = _status_lines(
            _("Pass to {player}").format(player=name) + f" · {held}", _recent(session, names), size
        )
        label = _("I’m {player}: show my tiles").format(player=name)
        reveal = kit.main_button(
            label, session.lift_curtain, fill=theme.TEAM_FILL[session.curtain.team], height=64
        )
        lower = _waiting(session.curtain, reveal, height)
    elif known.seat is None:
        words = _status_lines(commentary.whose_turn(view, names), _recent(session, names), size)
        held = commentary.tiles_left(known.counts[session.facing])
        near = " · ".join(filter(None, [names.seat(session.facing), held, session.seat_note(session.facing)]))
        lower = _waiting(
            "others", kit.text(near, size, theme.TEAM_INK[session.facing.team], text_align=kit.CENTRE), height
        )
    else:
        words = _status_lines(
            _prompt(session, control, names),
            "" if control.message else _recent(session, names),
            size,
            ours=bool(view.actions),
        )
        on_turn = view.phase is Phase.PLAY and bool(view.actions)
        hand = hand_view(control, rack, width, on_turn=on_turn)
        # Keyed by seat, so that nothing drawn for one player is reused for the next.
        lower = kit.column([hand, _buttons(session, control, tool)], 4, key=f"hand {known.seat}")
    return kit.column([words, lower], 2, tight=True)


def _prompt(session: TableSession, control: HandControl, names: Names) -> str:
    if control.lifted is not None:
        return _("{tile} fits both ends: tap one.").format(tile=control.lifted)
    return control.message or commentary.whose_turn(session.view, names)


def _recent(session: TableSession, names: Names) -> str:
    moves = commentary.since_last_turn(session.view.known.moves, session.facing)
    return " · ".join(commentary.describe_move(move, names) for move in moves)


def _status_lines(headline: str, detail: str, size: float, *, ours: bool = True) -> ft.Control:
    lines = [
        kit.text(
            headline,
            size + 1 if len(headline) < _LONG_STATUS else size - 2.5,
            theme.ACCENT if ours else theme.INK,
            lines=3,
            weight=kit.MEDIUM,
            text_align=kit.CENTRE,
        ),
        kit.muted(detail, size - 2, lines=2, text_align=kit.CENTRE, visible=bool(detail)),
    ]
    inside = kit.column(lines, 0, alignment=ft.MainAxisAlignment.CENTER, height=theme.scaled(size * 3.7))
    return kit.named(
        f"{detail}. {headline}" if detail else headline, inside, live_region=True, container=True
    )


def _waiting(content_key: object, content: ft.Control, height: float) -> ft.Control:
    return kit.column(
        [ft.Container(content, padding=ft.Padding.only(top=8))], height=height, key=f"waiting {content_key}"
    )


def _buttons(session: TableSession, control: HandControl, tool: Tool | None) -> ft.Control:
    first = session.view.actions[0] if session.view.actions else None
    main: list[ft.Control] = []
    if isinstance(first, Ready | Pass):
        label = _("Play this hand") if isinstance(first, Ready) else _("Pass")
        main.append(kit.main_button(label, partial(control.do, first), height=_BUTTONS, size=15, expand=3))
    else:
        main.append(_Tool(_("Turn a tile") + (" …" if control.turning else ""), control.toggle_turning))
    tools = [_Tool(_("Sort"), control.sort), *main]
    if session.is_alone:
        tools.append(_Tool(_("Hint"), control.hint))
    if tool is not None:
        tools.append(_Tool(tool.label, tool.on_tap))
    return kit.row(tools, 6)


@memo
@ft.component
def _Tool(label: str, on_tap: kit.Tap | None) -> ft.Control:
    return kit.button(label, on_tap, size=13, height=_BUTTONS, expand=2)
