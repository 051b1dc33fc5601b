"""A match keeps its time when the computer's clock is set."""

from __future__ import annotations

from collections.abc import Callable

from core.tournament.desk.transition import apply
from core.tournament.events import ClockSet
from core.tournament.state import Tournament

LEAST_JUMP = 5
"""Seconds. Less is a slow moment, or a clock being kept in step."""


class Jumps:
    """Compares a clock that can be set with one that only counts seconds."""

    def __init__(self, wall: Callable[[], float], elapsed: Callable[[], float]) -> None:
        self._wall, self._elapsed = wall, elapsed
        self._gap = wall() - elapsed()

    def take(self) -> int:
        """The seconds by which it has jumped since this was last asked."""
        before, self._gap = self._gap, self._wall() - self._elapsed()
        return round(self._gap - before) if abs(self._gap - before) >= LEAST_JUMP else 0


def with_clock_set(state: Tournament, jump: ClockSet) -> Tournament:
    """The same object if no match can be under way, or another tab or server has noted that jump."""
    noted = any(
        isinstance(event, ClockSet)
        and abs(event.at - jump.at) + abs(event.seconds - jump.seconds) < LEAST_JUMP
        for event in state.events
    )
    return state if noted or not state.drawn or state.champion else apply(state, jump)
