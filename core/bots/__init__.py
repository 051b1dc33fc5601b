"""Computer players. A level is one module with a `choose`, and one line in `_CHOOSERS`."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from core.bots import club, heavy
from core.bots import random as random_level
from core.seats import PerSeat, Seat
from core.table import Action, Phase, Table, TableView

_CHOOSERS: dict[str, Callable[[TableView, Random], Action]] = {
    "random": random_level.choose,
    "heavy": heavy.choose,
    "club": club.choose,
}

LEVELS: tuple[str, ...] = tuple(_CHOOSERS)
"""Weakest first."""


def choose(level: str, view: TableView, random: Random) -> Action:
    """One of `view.actions`. A level is asked only when there is more than one."""
    if level not in _CHOOSERS:
        raise ValueError(f"There is no bot called {level!r}.")
    if not view.actions:
        raise ValueError("This seat has nothing to do now.")
    return view.actions[0] if len(view.actions) == 1 else _CHOOSERS[level](view, random)


def next_bot(table: Table, bots: PerSeat[str | None], random: Random) -> Seat | None:
    """The bot that acts now, or None while the table waits for a person or a shuffle."""
    awaited = table.awaited
    waiting = [seat for seat in awaited if bots[seat] is not None]
    if table.phase is Phase.PLAY and len(awaited) > 1:
        # A person gets the first say on who opens.
        return random.choice(waiting) if len(waiting) == len(awaited) else None
    return waiting[0] if waiting else None
