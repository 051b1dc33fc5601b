"""`heavy`, the yardstick: the tile with most pips. It never lays down and never defers."""

from __future__ import annotations

from random import Random

from core.match.events import Play
from core.table.state import Action, Phase, Ready, TableView


def choose(view: TableView, random: Random) -> Action:
    if view.phase is Phase.LOOK:
        return Ready(view.actions[0].seat)
    plays = [action for action in view.actions if isinstance(action, Play)]
    most = max(play.tile.pips for play in plays)
    return random.choice([play for play in plays if play.tile.pips == most])
