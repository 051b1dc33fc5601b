"""What each seat has shown by its moves. All of it is public."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from core.match.events import Move, Play
from core.match.game import Ends, place
from core.match.seats import PerSeat, per_seat


@dataclass(frozen=True, slots=True)
class History:
    lacks: PerSeat[set[int]]
    """The numbers that it passed on."""
    opened: PerSeat[list[int]]
    """The numbers that its tiles left showing."""
    covered: PerSeat[list[int]]
    """The numbers that it played on."""
    spared: PerSeat[list[int]]
    """The numbers that it left alone by playing on the other end."""
    shed: PerSeat[list[int]]
    """The pips of each tile that it played."""

    @staticmethod
    def of(moves: Iterable[Move]) -> History:
        def lists() -> PerSeat[list[int]]:
            return per_seat(lambda _: [])

        history = History(per_seat(lambda _: set()), lists(), lists(), lists(), lists())
        ends: Ends | None = None
        for move in moves:
            seat = move.seat
            if not isinstance(move, Play):
                history.lacks[seat].update(ends or ())
                continue
            history.shed[seat].append(move.tile.pips)
            if move.on is None:
                history.opened[seat].extend(dict.fromkeys(move.tile))
            else:
                history.opened[seat].append(move.tile.other(move.on))
                history.covered[seat].append(move.on)
                history.spared[seat].extend(end for end in ends or () if end != move.on)
            _, ends = place(move, ends)
        return history
