"""A match on one device: just after its opening, and shortly before an end."""

from dataclasses import replace
from random import Random

from core.bots import choose
from core.match.dealing import shuffled
from core.match.events import Deal, Draw, Play, Start
from core.match.record import Seating
from core.match.rules import Rules
from core.match.seats import Seat, Team
from core.match.tiles import Tile
from core.table.state import Table, act, table_view, use_shuffle
from tests.support.device import scored
from tests.support.positions import deal

HANDS = [
    "7-2 9-9 9-8 9-6 9-5 9-4 9-3 9-1 9-0 7-0",
    "8-8 8-6 8-5 8-4 8-3 8-2 8-1 8-0 7-7 7-6",
    "6-6 6-5 6-4 6-3 6-2 6-1 6-0 7-5 7-4 7-3",
    "5-5 5-4 5-3 5-2 5-1 5-0 4-4 4-3 4-2 7-1",
]


def position(bots=(None,) * 4):
    """Ana is to play with the ends at 7 and 2."""
    dealt = Deal(tuple(tuple(map(Tile.parse, written.split())) for written in HANDS))
    plays = [Play(Seat.EAST, Tile(7, 6)), Play(Seat.NORTH, Tile(6, 5), 6), Play(Seat.WEST, Tile(5, 2), 5)]
    return replace(scored("one", Start(Team.B), dealt, *plays), rules=Rules(50), seating=Seating(bots))


def shortly_before(is_over, record):
    """The match as bots would have played it on, but for its last five moves."""
    random, table, events = Random(1), Table(record.match), []
    while not is_over(table.match):
        if table.needs_shuffle:
            table, event = use_shuffle(table, shuffled(record.rules, random))
        else:
            table, event = act(table, choose("heavy", table_view(table, table.awaited[0]), random))
        events += [event] if event else []
    return replace(record.extended(*events[:-5]), id="late")


def is_won(match):
    return match.winner is not None


def with_five_doubles(match_id="fresh"):
    """Ana has won the draw, and may lay down."""
    events = Draw((Tile(9, 4), Tile(3, 2))), deal("9-9 8-8 7-7 6-6 5-5")
    return replace(scored(match_id, *events), seating=Seating((None, "club", "club", "club")))
