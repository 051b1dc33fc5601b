"""Small positions for example tests, written in tile notation."""

from core.match.events import Deal, Play
from core.match.game import Game
from core.match.rules import Rules
from core.match.seats import Seat, Team
from core.match.starting import Starter, StartReason
from core.match.state import Match
from core.match.tiles import Tile


def tiles(text):
    return tuple(Tile.parse(word) for word in text.split())


def play(seat, tile, on=None, **picture):
    return Play(Seat(seat), Tile.parse(tile), on, **picture)


def deal(*wanted, rules=None):
    """A deal in which the first seats hold the `wanted` tiles. Other doubles are dealt last."""
    rules = rules or Rules()
    hands = [list(tiles(text)) for text in (*wanted, "", "", "", "")[:4]]
    spare = [tile for tile in rules.tiles if not any(tile in hand for hand in hands)]
    spare.sort(key=lambda tile: not tile.is_double)
    for hand in hands:
        hand.extend(spare.pop() for _ in range(rules.hand_size - len(hand)))
    return Deal(tuple(tuple(hand) for hand in hands))


def position(ends, *hands, **rules):
    """Late in a game that team A started: seat 0 is on turn, and the line shows `ends`."""
    last = Play(Seat.WEST, Tile.of(*ends))
    game = Game(Team.A, tuple(tiles(hand) for hand in hands), (last,), ends)
    return Match(Rules(**rules), starter=Starter(Team.A, StartReason.NAMED), game=game)
