"""`club`: a decent partner."""

from __future__ import annotations

from random import Random

from core.events import Play
from core.table import Action, Phase, TableView


def choose(view: TableView, random: Random) -> Action:
    if view.phase is Phase.LOOK:
        return view.actions[-1]
    plays = [action for action in view.actions if isinstance(action, Play)]
    return max(plays, key=lambda play: play.tile.pips + 10 * play.tile.is_double)
