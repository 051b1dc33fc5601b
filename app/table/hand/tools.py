"""What a player can do at a table besides playing. Each has a menu entry and a key."""

from __future__ import annotations

from dataclasses import dataclass

import flet as ft

from app.table.hand.control import HandControl
from app.table.session import TableSession
from app.texts import _
from app.widgets.kit import Tap


@dataclass(frozen=True)
class Tool:
    label: str
    key: str
    on_tap: Tap | None
    """None while it can't be used."""
    icon: ft.IconData | None = None


def tools_at(session: TableSession, control: HandControl, own: Tool | None) -> list[Tool]:
    """`own` is the one that this kind of table adds."""
    if session.is_spectator:
        return []
    holding = bool(session.view.known.hand) and not session.unseen_result
    turn = _("Don’t turn the tile") if control.turning else _("Turn a tile")
    return [
        *([own] if own else []),
        *(
            [Tool(_("Hint"), "H", control.hint if holding else None, ft.Icons.LIGHTBULB_OUTLINE)]
            if session.is_alone
            else []
        ),
        Tool(_("Sort"), "S", control.sort if holding else None, ft.Icons.SORT),
        Tool(turn, "T", control.toggle_turning if holding else None, ft.Icons.TURN_RIGHT),
    ]
