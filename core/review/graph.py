"""Each team's chances through a game, in hindsight."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from core.bots import finish
from core.match.record import Record
from core.match.seats import Team
from core.match.view import view_of
from core.review.masks import mask_of
from core.review.playout import Playout
from core.review.timeline import trace

PLAYOUTS = 160


def chances(record: Record, game_number: int) -> Iterator[float]:
    """Team 0's chance of winning before each move and after the last, a tie counting as half.

    It uses all four hands, so it shows how the game stood and not what any player could know.
    """
    game, tables, _ = finish(trace(record, game_number))
    for table, move in zip(tables, game.moves, strict=False):
        assert table.match.game is not None
        hands = [mask_of(hand) for hand in table.match.game.hands]
        # The same whims at each position, so that a forced pass doesn't move the graph.
        playout, whims = Playout(view_of(table.match, None), move.seat), Random(0)
        margins = [playout.points(hands, whims=whims).pips for _ in range(PLAYOUTS)]
        yield (sum(margin > 0 for margin in margins) + margins.count(0) / 2) / PLAYOUTS
    winner = tables[-1].match.finished[-1].outcome.team
    yield 0.5 if winner is None else float(winner is Team.A)
