"""Playing a whole game from a keyboard. Tab, Enter and Space work on each button besides."""

from __future__ import annotations

from collections.abc import Sequence

import flet as ft

from app.table.hand.control import HandControl
from app.table.hand.tools import Tool
from app.table.session import TableSession
from app.texts import _
from core.match.events import LayDown, Pass
from core.table.state import Defer, Ready

PLACES = "1234567890"
_ACTIONS = {"N": (Ready, Pass), "L": (LayDown,), "D": (Defer,)}


def help_text(session: TableSession, tools: Sequence[Tool]) -> str:
    """Only the keys that work at this table."""
    five_doubles = session.view.known.rules.five_doubles
    lines = [
        _("A digit: play the tile that shows it, or choose the end with that number"),
        "N: " + _("Pass, or go on"),
        *(["L: " + _("Lay down")] if five_doubles else []),
        "D: " + _("You open, partner"),
        *(f"{tool.key}: {tool.label}" for tool in tools),
        "Esc: " + _("Put the tile back"),
    ]
    return "\n".join(lines)


def press_key(
    event: ft.KeyboardEvent, session: TableSession, control: HandControl, tools: Sequence[Tool]
) -> None:
    key = event.key.removeprefix("Numpad ")
    by_key = {tool.key: tool.on_tap for tool in tools} | {"Escape": control.put_back}
    if event.ctrl or event.meta or event.alt:
        return
    control.has_keyboard = True
    if session.unseen_result or session.curtain is not None:
        if key == "N":
            (session.dismiss if session.unseen_result else session.lift_curtain)()
    elif use_tool := by_key.get(key):
        use_tool()
    elif key in _ACTIONS:
        for action in session.view.actions:
            if isinstance(action, _ACTIONS[key]):
                control.do(action)
    elif len(key) == 1 and key in PLACES:
        _press_digit(key, session, control)


def _press_digit(key: str, session: TableSession, control: HandControl) -> None:
    ends = session.view.known.ends
    if control.lifted is not None and ends is not None:
        if int(key) in ends:
            control.choose_end(ends.index(int(key)))
    elif (place := PLACES.index(key)) < len(control.tiles):
        control.tap(control.tiles[place])
