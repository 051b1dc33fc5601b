"""`master`: `club`'s habits, corrected by a small network that was trained by self-play."""

from __future__ import annotations

from collections.abc import Generator
from random import Random

from core.bots import club
from core.bots.master.policy import rate
from core.table.state import Action, TableView


def think(view: TableView, random: Random) -> Generator[None, None, Action]:
    if action := club.before_playing(view):
        return action
    return club.best_of((yield from rate(view.known)), random)
