"""A match against bots, with 30 tiles down and a tile to play."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from core import bots
from core.match.dealing import shuffled
from core.match.events import Deal, Play
from core.match.record import Pair, Record, Seating
from core.match.seats import Seat
from core.table.state import Table, TableView, act, table_view, use_shuffle

TEAMS = (Pair(("Ana", "Cruz")), Pair(("Ben", "Dee")))


def first_position(is_wanted: Callable[[TableView, Table], bool]) -> tuple[Record, TableView]:
    """The first turn of seat 0's that is wanted, judged by its view and by the table after its move."""
    seating = Seating((None, "club", "club", "club"))
    for seed in count():
        random, table, events = Random(seed), Table(), []
        while table.match.winner is None:
            if table.needs_shuffle:
                after, event = use_shuffle(table, shuffled(table.match.rules, random))
            else:
                view = table_view(table, table.awaited[0])
                after, event = act(table, bots.choose("heavy", view, random))
                if view.known.seat is Seat.SOUTH and isinstance(event, Play) and is_wanted(view, after):
                    return Record(teams=TEAMS, events=tuple(events), id="long", seating=seating), view
            table, events = after, [*events, event] if event else events
    raise AssertionError


def at_last_result(record: Record) -> Record:
    """The match just after its last deal, when the game before still shows, under the id "result"."""
    deal = max(index for index, event in enumerate(record.events) if isinstance(event, Deal))
    return replace(record, id="result", events=record.events[: deal + 1])


def tiles_down(view: TableView) -> int:
    return 40 - sum(view.known.counts)


def long_line() -> tuple[Record, str]:
    """The record, and a tile of seat 0's that fits one way only and doesn't end the game."""
    record, view = first_position(
        lambda view, after: not after.match.finished and tiles_down(view) == 30 and len(view.actions) == 1
    )
    return record, str(view.actions[0].tile)
