"""The table's wording: whose turn it is, and what has happened."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from app.texts import _, listed, ngettext
from app.wording.names import Names
from core.match.events import LayDown, Move, Pass, Play
from core.match.game import Ends, Game, count_doubles, place
from core.match.record import Pair, Teams
from core.match.scoring import Ending, Outcome
from core.match.seats import SEATS, Seat, Team, per_team
from core.match.state import Finished
from core.match.tiles import Hand, count_pips
from core.table.state import Action, Defer, Phase, Ready, TableView

if TYPE_CHECKING:
    from core.review import Reason


def table_names(teams: Teams, bots: Collection[Seat]) -> Names:
    """A bot has an icon at the table, so its name needs no prefix."""

    def pair(team: Team) -> Pair:
        one, other = (
            name.removeprefix("Bot ") if seat in bots else name
            for seat, name in zip(team.seats, teams[team].players, strict=True)
        )
        return replace(teams[team], players=(one, other))

    return Names(per_team(pair))


def short_name(names: Names, seat: Seat) -> str:
    """The first word, with the initial of the last where two players share it.

    >>> names = Names((Pair(("María de los Ángeles", "Player 3")), Pair(("Ana Ruiz", "Ana Gil"))))
    >>> [short_name(names, seat) for seat in SEATS]
    ['María', 'Ana R', 'Player 3', 'Ana G']
    """
    first, *rest = names.seat(seat).split() or [""]
    is_shared = any(names.seat(other).split()[:1] == [first] for other in SEATS if other is not seat)
    if rest and rest[-1].isdigit():
        return f"{first} {rest[-1]}"
    return f"{first} {rest[-1][0]}" if rest and is_shared else first


def plays_in(moves: tuple[Move, ...]) -> tuple[Play, ...]:
    return tuple(move for move in moves if isinstance(move, Play))


def passed_on(moves: tuple[Move, ...]) -> dict[Seat, list[int]]:
    """The numbers that each seat has shown that it lacks."""
    lacks: dict[Seat, set[int]] = {seat: set() for seat in SEATS}
    ends: Ends | None = None
    for move in moves:
        if isinstance(move, Play):
            ends = place(move, ends)[1]
        else:
            lacks[move.seat].update(ends or ())
    return {seat: sorted(numbers) for seat, numbers in lacks.items()}


def since_last_turn(moves: tuple[Move, ...], seat: Seat) -> tuple[Move, ...]:
    """The moves after this seat's last, or that last one if none has followed."""
    own = max((index for index, move in enumerate(moves) if move.seat is seat), default=-1)
    return moves[own + 1 :] or moves[-1:]


def describe_move(move: Move, names: Names) -> str:
    if isinstance(move, Pass):
        return _("{player} passed").format(player=names.seat(move.seat))
    return _("{player} played {tile}").format(player=names.seat(move.seat), tile=move.tile)


def latest(moves: tuple[Move, ...], facing: Seat, names: Names) -> str:
    """The last pass since this seat's turn, which tells a player the most, or else the last tile."""
    news = range(len(moves) - len(since_last_turn(moves, facing)), len(moves))
    if not news:
        return ""
    index = max(news, key=lambda index: (isinstance(moves[index], Pass), index))
    move, ends = moves[index], ends_after(moves[:index])
    player = short_name(names, move.seat)
    if isinstance(move, Play):
        return _("{player} played {tile}").format(player=player, tile=move.tile)
    numbers = listed(map(str, dict.fromkeys(ends or ())))
    return _("{player} passed on {numbers}").format(player=player, numbers=numbers)


def ends_after(moves: tuple[Move, ...]) -> Ends | None:
    ends: Ends | None = None
    for move in moves:
        if isinstance(move, Play):
            ends = place(move, ends)[1]
    return ends


def name_play(play: Play) -> str:
    return str(play.tile) if play.on is None else _("{tile} on the {on}").format(tile=play.tile, on=play.on)


def explain_reason(reason: Reason, names: Names) -> str:
    values = {
        slot: names.seat(value) if isinstance(value, Seat) else value for slot, value in reason.values.items()
    }
    return _(reason.template).format(**values)


def describe_hint(action: Action, reason: Reason | None, names: Names) -> str:
    plain = {
        Ready: _("Play this hand"),
        LayDown: _("Lay down"),
        Defer: _("You open, partner"),
        Pass: _("Pass"),
    }
    what = name_play(action) if isinstance(action, Play) else plain[type(action)]
    return _("Hint: {what}.").format(what=what) + (f" {explain_reason(reason, names)}" if reason else "")


def tiles_left(count: int) -> str:
    return ngettext("{n} tile", "{n} tiles", count)


def whose_turn(view: TableView, names: Names) -> str:
    who = [names.seat(seat) for seat in view.awaited]
    if not view.actions:
        if view.phase is Phase.LOOK:
            return _("Waiting for {players}.").format(players=listed(who))
        if len(who) == 2:
            return _("{one} or {other} opens.").format(one=who[0], other=who[1])
        return _("{player} is playing.").format(player=who[0]) if who else ""
    if view.phase is Phase.LOOK:
        return _("Look at your tiles.")
    first, *others = view.actions
    if not isinstance(first, Play):
        return _("Your turn: nothing fits.")
    if view.known.moves:
        return _("Your turn.")
    return (
        _("Your turn: open with any tile.")
        if others
        else _("Your turn: open with {tile}.").format(tile=first.tile)
    )


def ending(result: Finished, names: Names) -> str:
    if result.outcome.ending is not Ending.OUT:
        return _("Blocked")
    return _("{player} is out").format(player=short_name(names, result.outcome.deciders[0]))


def why_it_ended(game: Game, outcome: Outcome) -> str:
    if outcome.ending is Ending.OUT or game.ends is None:
        return _("The last tile was {tile}").format(tile=plays_in(game.moves)[-1].tile)
    one, other = game.ends
    if one == other:
        return _("Both ends are {n}, and nobody holds one").format(n=one)
    return _("The ends are {one} and {other}, and nobody holds either").format(one=one, other=other)


def describe_hand(player: str, hand: Hand) -> str:
    tiles = ", ".join(map(str, sorted(hand, reverse=True))) or _("out")
    return _("{player} counts {count}: {tiles}").format(player=player, count=count_pips(hand), tiles=tiles)


def about_the_deal(view: TableView, names: Names) -> str:
    known = view.known
    lines = []
    if known.laid_down:
        lines.append(
            _("{player} laid down five doubles, so this is a new deal.").format(
                player=names.seat(known.laid_down[-1])
            )
        )
    if known.starter:
        lines.append(f"{names.opens(known.starter)}.")
    if view.deferred is not None:
        lines.append(_("{player} says: “You open.”").format(player=names.seat(view.deferred)))
    return " ".join(lines)


def cost_of_laying_down(view: TableView) -> str:
    known = view.known
    ours = known.starter is not None and known.seat is not None and known.starter.team is known.seat.team
    if ours:
        cost = _("You hold {n} doubles. Laying down means a new deal, and your team loses the start.")
    else:
        cost = _("You hold {n} doubles. Laying down means a new deal, and the start stays where it is.")
    return cost.format(n=count_doubles(known.hand))
