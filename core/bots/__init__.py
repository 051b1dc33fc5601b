"""Computer players. A level is one module with a `choose` or a `think`, and one line in a table below."""

from __future__ import annotations

from collections.abc import Callable, Generator
from random import Random
from typing import TypeVar, cast

from core.bots import club, heavy, master
from core.bots import random as random_level
from core.match.seats import PerSeat, Seat
from core.table.state import Action, Phase, Table, TableView

T = TypeVar("T")

_CHOOSERS: dict[str, Callable[[TableView, Random], Action]] = {
    "random": random_level.choose,
    "heavy": heavy.choose,
    "club": club.choose,
}
_THINKERS: dict[str, Callable[[TableView, Random], Generator[None, None, Action]]] = {
    "master": master.think,
}

LEVELS: tuple[str, ...] = (*_CHOOSERS, *_THINKERS)
"""Weakest first."""


def think(level: str, view: TableView, random: Random) -> Generator[None, None, Action]:
    """Returns one of `view.actions`, and pauses on the way so that a screen can stay alive.

    A level is asked only when there is more than one.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no bot called {level!r}.")
    if not view.actions:
        raise ValueError("This seat has nothing to do now.")
    if len(view.actions) == 1:
        return view.actions[0]
    if level in _THINKERS:
        return (yield from _THINKERS[level](view, random))
    return _CHOOSERS[level](view, random)


def choose(level: str, view: TableView, random: Random) -> Action:
    """`think`, without the pauses."""
    return finish(think(level, view, random))


def finish(work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return cast(T, stop.value)


def next_bot(table: Table, bots: PerSeat[str | None], random: Random) -> Seat | None:
    """The bot that acts now, or None while the table waits for a person or a shuffle."""
    awaited = table.awaited
    waiting = [seat for seat in awaited if bots[seat] is not None]
    if table.phase is Phase.PLAY and len(awaited) > 1:
        # A person gets the first say on who opens.
        return random.choice(waiting) if len(waiting) == len(awaited) else None
    return waiting[0] if waiting else None
