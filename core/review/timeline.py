"""One finished game of a record, move by move."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from core.bots import finish
from core.match.events import Event, Pass, Play
from core.match.game import Game
from core.match.record import Record
from core.match.seats import SEATS
from core.match.state import Match, apply
from core.table.state import Table

EVENTS_BETWEEN_PAUSES = 100


class Timeline(NamedTuple):
    game: Game
    """As it ended."""
    tables: tuple[Table, ...]
    """Before each move, then after the last, whose tiles are in `match.finished[-1].game`."""
    indexes: tuple[int, ...]
    """Where each move is among the record's events."""


def trace(record: Record, game_number: int) -> Generator[None, None, Timeline]:
    """Games are numbered from 1."""
    match, indexes = Match(record.rules), []
    tables: list[Table] = []
    for index, event in enumerate(record.events):
        if index % EVENTS_BETWEEN_PAUSES == 0:
            yield
        before, match = match, apply(match, event)
        if len(before.finished) != game_number - 1 or not isinstance(event, Play | Pass):
            continue
        # Everyone has looked at their hand by the time of the first tile.
        tables.append(Table(before) if tables else Table(before, frozenset(SEATS)))
        indexes.append(index)
        if len(match.finished) == game_number and (game := match.finished[-1].game):
            return Timeline(game, (*tables, Table(match)), tuple(indexes))
    raise ValueError(f"Game {game_number} of this record is not a finished game with its tiles.")


def replay_from(record: Record, game_number: int, step: int) -> tuple[Event, ...]:
    """The record's events up to just before that move, to play on from there."""
    indexes = finish(trace(record, game_number)).indexes
    if not 0 <= step < len(indexes):
        raise ValueError(f"Game {game_number} has no move {step}.")
    return record.events[: indexes[step]]
