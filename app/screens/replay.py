"""Stepping through a finished game with every hand face up."""

from __future__ import annotations

from functools import partial

import flet as ft

from app.context import App
from app.table_screen.commentary import describe_move
from app.table_screen.felt import felt
from app.table_screen.hand_control import plays_in
from app.table_screen.line_view import LineView
from app.table_screen.open_hands import open_hands
from app.texts import _
from app.widgets import kit
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_keys
from app.wording import Names, verdict
from core.game import Game
from core.scoring import Outcome
from core.seats import Seat, per_seat


@ft.component
def ReplayScreen(
    app: App, game: Game, outcome: Outcome, number: int, names: Names, parent: str
) -> ft.Control:
    step, set_step = ft.use_state(0)
    display, last = app.display, len(game.moves)

    def go(to: int) -> None:
        set_step(max(0, min(last, to)))

    jumps = {"Arrow Left": step - 1, "Arrow Right": step + 1, "Home": 0, "End": last}
    use_keys(app, lambda event: go(jumps.get(event.key, step)))
    plays = plays_in(game.moves[:step])
    down, dealt = {play.tile for play in plays}, game.dealt
    hands = per_seat(lambda seat: tuple(tile for tile in dealt[seat] if tile not in down))
    words = describe_move(game.moves[step - 1], names) if step else names.start(game.starter)
    words = f"{step}/{last} · {words}. {verdict(outcome, names) if step == last else ''}".strip()

    width = (body_width(display, panes=2) - MARGIN) / 2 if display.wide else body_width(display)
    marked = outcome.deciders if step == last else (game.moves[step].seat,)
    shown = open_hands(hands, names, marked, width - 16, display.by_height(15, 20, 32), len(dealt[0]))
    buttons = [
        kit.icon_button(icon, name, partial(go, to) if 0 <= to <= last and to != step else None, expand=True)
        for icon, name, to in [
            (ft.Icons.FIRST_PAGE, _("First move"), 0),
            (ft.Icons.CHEVRON_LEFT, _("Previous move"), step - 1),
            (ft.Icons.CHEVRON_RIGHT, _("Next move"), step + 1),
            (ft.Icons.LAST_PAGE, _("Last move"), last),
        ]
    ]
    caption = kit.text(words, 15, lines=2, text_align=kit.CENTRE, height=kit.two_lines(15))
    below = [
        kit.card(shown, 8),
        ft.Semantics(live_region=True, container=True, content=caption),
        kit.card(kit.row(buttons), 0),
    ]
    bar = title_bar(app, _("Game {n}").format(n=number), parent=parent)
    cloth = felt([LineView(plays, 1, Seat.SOUTH, app.preferences.now.motion)])
    if display.wide:
        return frame(display, [bar, two_panes([cloth], below)], panes=2)
    return frame(display, [bar, cloth, *below])
