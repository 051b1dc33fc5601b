"""Which bonuses were earned. Each follows from what the whole table saw, so none tells of a hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core import errors
from core.match.events import Bonus, Move, Pass, Play
from core.match.game import Game, is_capicua
from core.match.rules import BonusKind, Rules
from core.match.seats import Team
from core.match.tiles import Tile


@dataclass(frozen=True, slots=True)
class Earned:
    team: Team
    kind: BonusKind
    points: int


def announced(rules: Rules, bonus: Bonus) -> Earned:
    if bonus.kind not in rules.for_players(rules.players).bonuses.for_plays:
        raise errors.BonusNeedsNoEntry if bonus.kind is BonusKind.FIRST_GAMES else errors.BonusOff
    return Earned(bonus.team, bonus.kind, rules.bonuses.for_plays[bonus.kind])


def for_move(rules: Rules, before: Game, move: Move) -> tuple[Earned, ...]:
    """`move` must be legal in `before`."""
    if not isinstance(move, Play) or not (points := rules.bonuses.for_plays):
        return ()
    return tuple(
        Earned(move.seat.team, kind, points[kind]) for kind in _kinds(before, move) if kind in points
    )


def for_win(rules: Rules, team: Team, games_won_before: int) -> tuple[Earned, ...]:
    """`games_won_before` counts both teams' wins."""
    prizes = rules.bonuses.first_games[games_won_before : games_won_before + 1]
    return tuple(Earned(team, BonusKind.FIRST_GAMES, points) for points in prizes if points)


def _kinds(before: Game, play: Play) -> Iterator[BonusKind]:
    if len(before.moves) == 2 and _end_in_passes(before.moves, 1):
        yield BonusKind.OPENING_PASS
    if _end_in_passes(before.moves, 3):
        yield BonusKind.ALL_PASS
    if len(before.hands[play.seat]) == 1:
        if is_capicua(play.tile, before.ends):
            yield BonusKind.CAPICUA
        if play.tile == Tile(0, 0):
            yield BonusKind.DOUBLE_BLANK


def _end_in_passes(moves: Sequence[Move], count: int) -> bool:
    return len(moves) > count and all(isinstance(move, Pass) for move in moves[-count:])
