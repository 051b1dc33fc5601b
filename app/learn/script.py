"""The lesson's deals, its moves, and the sentence that goes with each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from core.errors import N_
from core.match.events import Deal, Pass, Play
from core.match.seats import SEATS, Seat, per_seat
from core.match.tiles import Tile
from core.table.state import Action, Ready

LEARNER = Seat.SOUTH


@dataclass(frozen=True)
class Step:
    does: Deal | Action | None
    """None only gives the learner a sentence to read, beside a game's result."""
    says: str = ""
    """Before it is done."""


def _deal(*hands: str, says: str) -> Iterator[Step]:
    yield Step(Deal(per_seat(lambda seat: tuple(map(Tile.parse, hands[seat].split())))))
    yield from (Step(Ready(seat)) for seat in SEATS if seat is not LEARNER)
    yield Step(Ready(LEARNER), says)


def _moves(moves: str, says: str = "", then: str = "", first: Seat = LEARNER) -> Iterator[Step]:
    """Each is `pass`, or a tile with the half that joins the line first. The others play under `then`."""
    for turn, written in enumerate(moves.split()):
        seat = SEATS[(first + turn) % len(SEATS)]
        on = int(written[0]) if written[0].isdigit() else None
        move = Pass(seat) if written == "pass" else Play(seat, Tile.parse(written.lstrip("*")), on)
        yield Step(move, then if turn else says)


_FIND_IT = N_("One of your tiles fits: tap it.")

# A star marks the tile that opens.
STEPS = (
    *_deal(
        "9-4 8-5 8-1 7-2 6-6 5-5 5-1 3-1 2-2 2-0",
        "9-7 9-5 7-5 7-1 7-0 6-4 6-0 5-4 5-3 4-4",
        "9-6 9-3 9-2 8-7 8-4 8-0 7-6 5-2 4-2 3-0",
        "9-1 8-8 7-4 7-3 6-5 6-2 5-0 4-3 4-0 3-3",
        says=N_("You play as Alex, and Lola, opposite, is your partner."),
    ),
    *_moves(
        "*8-5 5-3 8-7 3-7",
        N_("You start: tap the tile with 8 pips and 5."),
        N_("Turns go to the right, and each tile must match an end of the line."),
    ),
    *_moves(
        "7-2 7-9 9-6 6-5",
        N_("Both ends show 7, so tap your tile that has a 7."),
        N_("The gold circles always show the two open ends."),
    ),
    *_moves(
        "5-5 5-9 9-3 3-3",
        N_("The tiles that fit stand higher: play your double, the 5-5."),
        N_("A double lies crossways, and opens no extra end."),
    ),
    *_moves(
        "2-2 pass 2-4 4-3",
        N_("Doubles are hard to place, so play the 2-2 while you can."),
        N_("Whoever has nothing that fits must pass, for nobody draws tiles."),
    ),
    *_moves("3-1 1-7 7-6 6-2", _FIND_IT),
    *_moves("2-0 0-7 3-0 7-4", _FIND_IT, N_("Fifteen tiles were set aside, so some numbers never come.")),
    *_moves("4-9 0-6 9-2 pass", _FIND_IT),
    *_moves(
        "6-6 6-4 4-8 8-8", _FIND_IT, N_("The first to run out of tiles wins the game for both partners.")
    ),
    *_moves("8-1 pass 2-5 1-9", _FIND_IT),
    *_moves("5-1", N_("Play your last tile, and you are out.")),
    Step(None, N_("You went out, so your team scores the pips left in the two opponents’ hands: 29 + 9.")),
    Step(None, N_("Your partner’s pips don’t count, and the first team to reach 150 wins the match.")),
    *_deal(
        "9-9 9-7 9-5 9-4 9-3 6-1 5-2 4-2 3-3 3-2",
        "9-8 9-2 8-6 8-5 8-2 6-6 6-4 6-0 4-4 0-0",
        "8-8 8-7 7-7 7-3 7-2 7-0 5-5 5-4 5-1 4-3",
        "9-6 8-4 8-0 7-1 6-5 6-3 6-2 5-3 2-1 1-1",
        says=N_("The winners start the next game, and this time Lola opens."),
    ),
    *_moves("*7-7 7-1", then=N_("Lola opened with 7-7, so she probably holds more 7s."), first=Seat.NORTH),
    *_moves(
        "1-6 6-6 7-2 6-5",
        N_("Play for your partner: leave Lola’s 7 open, and play the 6-1."),
        N_("You left the 7 open, so Lola can use it."),
    ),
    *_moves("2-4 4-4 4-5 5-3", N_("Now play the 4-2.")),
    *_moves("3-3 5-8 3-7 8-0", N_("Get rid of your double, the 3-3.")),
    *_moves("7-9 9-8 8-7 pass", N_("Whoever can play must, and only your 9-7 fits.")),
    *_moves("pass 0-0 0-7", N_("You have no 7 and no blank, so you pass.")),
    Step(None, N_("Nobody can play, so the game is blocked, and everyone counts their own pips.")),
    Step(None, N_("The lowest single hand wins a block for its team: Lola’s 39.")),
    Step(None, N_("Your own 69 doesn’t matter, so you win although the opponents hold less between them.")),
    Step(None, N_("As before, you score the two opponents’ pips: 51 + 49.")),
)
