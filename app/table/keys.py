"""Playing a whole game from a keyboard. Tab, Enter and Space work on each button besides."""

from __future__ import annotations

import flet as ft

from app.table.hand_control import HandControl
from app.table.panel import Tool
from app.table.session import TableSession
from app.texts import _
from app.widgets.kit import Tap
from core.events import LayDown, Pass
from core.table import Defer, Ready

_ACTIONS = {"N": (Ready, Pass), "L": (LayDown,), "D": (Defer,)}
_PLACES = "1234567890"


def help_text() -> str:
    return _(
        "1 to 9 and 0: play the tile in that place, or choose the end with that number\n"
        "N: next (show my tiles, play this hand, pass, next game)\n"
        "L: lay down\nD: let my partner open\nS: sort\nT: turn a tile\nU: undo\nH: hint\nR: react\nEsc: put"
        " the tile"
        " back"
    )


def press_key(
    event: ft.KeyboardEvent, session: TableSession, control: HandControl, tool: Tool | None
) -> None:
    key = event.key.removeprefix("Numpad ")
    tools: dict[str, Tap] = {"S": control.sort, "T": control.toggle_turning, "Escape": control.put_back}
    if session.is_alone:
        tools["H"] = control.hint
    if tool and tool.on_tap:
        tools[tool.key] = tool.on_tap
    if event.ctrl or event.meta or event.alt:
        return
    if session.unseen_draw or session.unseen_result or session.curtain is not None:
        if key == "N":
            (session.dismiss if session.unseen_draw or session.unseen_result else session.lift_curtain)()
    elif key in tools:
        tools[key]()
    elif key in _ACTIONS:
        for action in session.view.actions:
            if isinstance(action, _ACTIONS[key]):
                control.do(action)
    elif len(key) == 1 and key in _PLACES:
        _press_digit(key, session, control)


def _press_digit(key: str, session: TableSession, control: HandControl) -> None:
    ends = session.view.known.ends
    if control.lifted is not None and ends is not None:
        if int(key) in ends:
            control.choose_end(ends.index(int(key)))
    elif (place := _PLACES.index(key)) < len(control.tiles):
        control.tap(control.tiles[place])
