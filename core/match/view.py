"""What one seat may know. It is built from allowed fields, never by deleting secrets."""

from __future__ import annotations

from dataclasses import dataclass

from core.match.bonuses import Earned
from core.match.events import EarlyEnd, Move
from core.match.game import Ends, legal_moves, may_lay_down
from core.match.rules import Rules
from core.match.seats import PerSeat, PerTeam, Seat, Team, both
from core.match.starting import Starter
from core.match.state import Finished, Match
from core.match.tiles import Hand, Tile


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat | None
    """None for a spectator, whose hand and moves are empty."""
    rules: Rules
    totals: PerTeam[int]
    winner: Team | None
    ended_early: EarlyEnd | None
    starter: Starter | None
    drawn: PerTeam[Tile] | None
    laid_down: tuple[Seat, ...]
    games: int
    """How many are finished."""
    last: Finished | None
    """The game before, whose hands were all turned up, until the next first tile."""
    hand: Hand
    counts: PerSeat[int]
    moves: tuple[Move, ...]
    ends: Ends | None
    to_move: tuple[Seat, ...]
    legal: tuple[Move, ...]
    may_lay_down: bool
    bonuses: tuple[Earned, ...]
    """Earned so far in the game in hand."""


def counts_of(match: Match) -> PerSeat[int]:
    if match.game is None:
        return 0, 0, 0, 0
    south, east, north, west = match.game.hands
    return len(south), len(east), len(north), len(west)


def hand_of(match: Match, seat: Seat | None) -> Hand:
    return tuple(sorted(match.game.hands[seat], reverse=True)) if match.game and seat is not None else ()


def view_of(match: Match, seat: Seat | None) -> View:
    game = match.game
    return View(
        seat=seat,
        rules=match.rules,
        totals=both(match.totals),
        winner=match.winner,
        ended_early=match.ended_early,
        starter=match.starter,
        drawn=both(match.drawn) if match.drawn else None,
        laid_down=match.laid_down,
        games=len(match.finished),
        last=match.finished[-1] if match.finished and not (game and game.moves) else None,
        hand=hand_of(match, seat),
        counts=counts_of(match),
        moves=game.moves if game else (),
        ends=game.ends if game else None,
        to_move=game.to_move if game else (),
        legal=legal_moves(game, seat) if game and seat is not None else (),
        may_lay_down=game is not None and seat is not None and may_lay_down(match.rules, game, seat),
        bonuses=match.bonuses,
    )
