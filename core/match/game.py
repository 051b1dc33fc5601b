"""One deal, from the first tile to going out or a block."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from core import errors
from core.match.events import Move, Pass, Play
from core.match.rules import DOUBLES_TO_LAY_DOWN, Rules
from core.match.scoring import Outcome, settle_block, settle_out
from core.match.seats import SEATS, PerSeat, Seat, Team, per_seat
from core.match.starting import Starter, StartReason, by_highest_double
from core.match.tiles import Hand, Tile, count_pips, highest_opening

Ends: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Game:
    starter: Team
    hands: PerSeat[Hand]
    moves: tuple[Move, ...] = ()
    """In order. Each play after the first has its `on` and `end` filled in."""
    ends: Ends | None = None
    opening: Starter | None = None
    """Until the first tile."""

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """Either starting partner may open, unless the rules name one; then turns go counter-clockwise."""
        if self.moves:
            return (self.moves[-1].seat.next,)
        return (
            self.starter.seats if self.opening is None or self.opening.seat is None else (self.opening.seat,)
        )

    @property
    def dealt(self) -> PerSeat[Hand]:
        plays = [move for move in self.moves if isinstance(move, Play)]
        return per_seat(lambda s: self.hands[s] + tuple(play.tile for play in plays if play.seat is s))


def deal(rules: Rules, hands: PerSeat[Hand], starter: Starter | None) -> Game:
    """With no `starter`, the highest double opens."""
    for seat in SEATS:
        if len(hands[seat]) != rules.hand_size:
            raise errors.WrongHandSize(seat=int(seat), size=len(hands[seat]), expected=rules.hand_size)
    check_tiles(rules, (tile for hand in hands for tile in hand))
    opening = starter or by_highest_double(hands)
    return Game(opening.team, hands, opening=opening)


def check_tiles(rules: Rules, tiles: Iterable[Tile]) -> None:
    seen: set[Tile] = set()
    for tile in tiles:
        if not 0 <= tile.low <= tile.high <= rules.highest:
            raise errors.TileNotInSet(tile=tile, highest=rules.highest)
        if tile in seen:
            raise errors.TileRepeated(tile=tile)
        seen.add(tile)


def count_doubles(hand: Hand) -> int:
    return sum(tile.is_double for tile in hand)


def may_lay_down(rules: Rules, game: Game, seat: Seat) -> bool:
    return rules.five_doubles and not game.moves and count_doubles(game.hands[seat]) >= DOUBLES_TO_LAY_DOWN


def fitting_numbers(tile: Tile, ends: Ends) -> list[int]:
    """The numbers by which a tile could join. Two equal ends are one reading."""
    return [number for number in dict.fromkeys(ends) if number in tile]


def is_capicua(last_tile: Tile, ends: Ends | None) -> bool:
    return ends is not None and len(fitting_numbers(last_tile, ends)) == 2


def legal_moves(game: Game, seat: Seat) -> tuple[Move, ...]:
    if seat not in game.to_move:
        return ()
    hand = sorted(game.hands[seat], reverse=True)
    if game.ends is None:
        required = _required_opening(game, seat)
        return tuple(Play(seat, tile) for tile in hand if required in (None, tile))
    numbers = dict.fromkeys(game.ends)
    plays = tuple([Play(seat, tile, on) for tile in hand for on in numbers if on in tile])
    return plays or (Pass(seat),)


def move(rules: Rules, game: Game, event: Move) -> tuple[Game, Outcome | None]:
    """The game after a play or a pass, and its outcome if that ended it."""
    seat = event.seat
    if seat not in game.to_move:
        if not game.moves and seat.team is not game.starter:
            raise errors.WrongTeamOpens
        raise errors.NotYourTurn(turn=int(game.to_move[0]), seat=int(seat))
    if isinstance(event, Pass):
        if game.ends is None or _can_play(game.hands[seat], game.ends):
            raise errors.MustPlay
        return Game(game.starter, game.hands, (*game.moves, event), game.ends), None

    if event.tile not in game.hands[seat]:
        raise errors.TileNotHeld
    if (required := _required_opening(game, seat)) not in (None, event.tile):
        raise errors.WrongOpeningTile(tile=required)
    placed, ends = place(event, game.ends)
    rest = tuple([tile for tile in game.hands[seat] if tile != event.tile])
    hands = per_seat(lambda s: rest if s is seat else game.hands[s])
    after = Game(game.starter, hands, (*game.moves, placed), ends)
    if not rest:
        capicua = rules.capicua and is_capicua(event.tile, game.ends)
        return after, settle_out(rules, _pips(hands), seat, capicua=capicua)
    if not any(_can_play(hand, ends) for hand in hands):
        return after, settle_block(rules, _pips(hands), seat, game.starter)
    return after, None


def place(play: Play, ends: Ends | None) -> tuple[Play, Ends]:
    """The play with its number and end spelled out, and the ends that it leaves."""
    tile = play.tile
    if ends is None:
        if play.on is not None:
            raise errors.WrongEnd(tile=tile, on=play.on)
        return Play(play.seat, tile), (tile.high, tile.low)
    numbers = fitting_numbers(tile, ends)
    if not numbers:
        raise errors.TileDoesNotFit(tile=tile, one=ends[0], other=ends[1])
    if play.on is None and len(numbers) > 1:
        raise errors.EndNotNamed(tile=tile)
    on = numbers[0] if play.on is None else play.on
    if on not in numbers:
        raise errors.WrongEnd(tile=tile, on=on)
    end = play.end if play.end is not None and ends[play.end] == on else ends.index(on)
    after = (tile.other(on), ends[1]) if end == 0 else (ends[0], tile.other(on))
    return Play(play.seat, tile, on, end, play.bend), after


def _required_opening(game: Game, seat: Seat) -> Tile | None:
    if game.opening is None or game.opening.reason is not StartReason.HIGHEST_DOUBLE:
        return None
    return highest_opening(game.hands[seat])


def _can_play(hand: Hand, ends: Ends) -> bool:
    return any(high in ends or low in ends for high, low in hand)


def _pips(hands: PerSeat[Hand]) -> PerSeat[int]:
    return per_seat(lambda seat: count_pips(hands[seat]))
