"""From a shuffled set to the opening draw and the deal. The caller owns the randomness."""

from __future__ import annotations

from random import Random

from core.match.events import Deal, Draw
from core.match.rules import Rules
from core.match.seats import per_seat
from core.match.tiles import Hand


def shuffled(rules: Rules, random: Random) -> Hand:
    return tuple(random.sample(rules.tiles, len(rules.tiles)))


def draw_from(tiles: Hand) -> Draw:
    return Draw((tiles[0], tiles[1]))


def deal_from(rules: Rules, tiles: Hand) -> Deal:
    """Each seat takes its tiles in turn; the rest are set aside."""
    size = rules.hand_size
    return Deal(per_seat(lambda seat: tiles[seat * size : (seat + 1) * size]))
