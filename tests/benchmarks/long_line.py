"""A match against bots, with 30 tiles down and a tile to play."""

from itertools import count
from random import Random

from core import bots
from core.dealing import shuffled
from core.events import Play
from core.record import Pair, Record, Seating
from core.seats import Seat
from core.table import Table, act, table_view, use_shuffle

TEAMS = (Pair(("Ana", "Cruz")), Pair(("Ben", "Dee")))


def long_line(tiles_down: int = 30) -> tuple[Record, str]:
    """The record, and a tile of seat 0's that fits one way only and doesn't end the game."""
    for seed in count():
        random, table, events = Random(seed), Table(), []
        while table.needs_shuffle:
            table, event = use_shuffle(table, shuffled(table.match.rules, random))
            events.append(event)
        while table.match.game:
            view = table_view(table, table.awaited[0])
            action = bots.choose("heavy", view, random)
            after, event = act(table, action)
            at_length = view.known.seat is Seat.SOUTH and 40 - sum(view.known.counts) == tiles_down
            if at_length and isinstance(action, Play) and len(view.actions) == 1 and after.match.game:
                seating = Seating((None, "club", "club", "club"))
                return Record(teams=TEAMS, events=tuple(events), id="long", seating=seating), str(action.tile)
            table, events = after, [*events, event] if event else events
    raise AssertionError
