"""The table's wording: whose turn it is, and what has happened."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.texts import _, listed, ngettext
from app.wording import Names
from core.events import LayDown, Move, Pass, Play
from core.game import Ends, count_doubles, place
from core.seats import SEATS, Seat
from core.table import Action, Defer, Phase, Ready, TableView

if TYPE_CHECKING:
    from core.review import Reason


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
    if isinstance(view.actions[0], Pass):
        return _("Your turn: nothing fits.")
    return _("Your turn.") if view.known.moves else _("Your turn: open with any tile.")


def about_the_deal(view: TableView, names: Names) -> str:
    known, rules = view.known, view.known.rules
    lines = []
    if known.laid_down:
        lines.append(
            _("{player} laid down five doubles, so this is a new deal.").format(
                player=names.seat(known.laid_down[-1])
            )
        )
    if asleep := len(rules.tiles) - 4 * rules.hand_size:
        lines.append(
            _("{each} tiles each, and {asleep} set aside.").format(each=rules.hand_size, asleep=asleep)
        )
    if known.starter:
        lines.append(f"{names.start(known.starter.team)}.")
    if view.deferred is not None:
        lines.append(_("{player} says: “You open.”").format(player=names.seat(view.deferred)))
    return "\n".join(lines)


def cost_of_laying_down(view: TableView) -> str:
    known = view.known
    ours = known.starter is not None and known.seat is not None and known.starter.team is known.seat.team
    if ours:
        cost = _("You hold {n} doubles. Laying down means a new deal, and your team loses the start.")
    else:
        cost = _("You hold {n} doubles. Laying down means a new deal, and the start stays where it is.")
    return cost.format(n=count_doubles(known.hand))
