"""What a person may ask of an online table. None names its sender's seat, which the token gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from core.bots import LEVELS
from core.codec.marks import LENIENT, IfUnknown, OneOf, json_object
from core.errors import Refusal
from core.match import events
from core.match.fair_deal import Digest
from core.match.seats import Seat
from core.match.tiles import Tile
from core.table import state
from core.table.public import TIMERS


class UnknownAction(Refusal):
    code = "unknown_action"
    template = "The action {type} isn't known here."


@json_object(type="play", omit_defaults=True)
@dataclass(frozen=True)
class Play:
    tile: Tile
    on: int | None = None
    end: Annotated[int | None, range(2), LENIENT] = None
    bend: Annotated[events.Bend | None, LENIENT] = None


@json_object(type="pass")
@dataclass(frozen=True)
class Pass:
    pass


@json_object(type="ready")
@dataclass(frozen=True)
class Ready:
    pass


@json_object(type="lay_down")
@dataclass(frozen=True)
class LayDown:
    pass


@json_object(type="defer")
@dataclass(frozen=True)
class Defer:
    pass


@json_object(type="begin")
@dataclass(frozen=True)
class Begin:
    pass


@json_object(type="random")
@dataclass(frozen=True)
class AddRandomness:
    value: Digest
    chain_end: Digest


@json_object(type="sit")
@dataclass(frozen=True)
class Sit:
    seat: Seat


@json_object(type="bot")
@dataclass(frozen=True)
class SeatBot:
    seat: Seat
    level: Annotated[str, OneOf(LEVELS)]


@json_object(type="remove")
@dataclass(frozen=True)
class Remove:
    seat: Seat


@json_object(type="timer")
@dataclass(frozen=True)
class SetTimer:
    seconds: Annotated[int | None, TIMERS] = None


@json_object(type="admit")
@dataclass(frozen=True)
class Admit:
    ticket: str
    seat: Seat


@json_object(type="decline")
@dataclass(frozen=True)
class Decline:
    ticket: str


@json_object(type="vote_out")
@dataclass(frozen=True)
class VoteOut:
    seat: Seat


@json_object(type="leave")
@dataclass(frozen=True)
class Leave:
    pass


@json_object(type="back")
@dataclass(frozen=True)
class ComeBack:
    pass


@json_object(type="rematch")
@dataclass(frozen=True)
class Rematch:
    pass


GameAction: TypeAlias = Play | Pass | Ready | LayDown | Defer
SeatingAction: TypeAlias = Sit | SeatBot | Remove | Admit | Decline | VoteOut | Leave | ComeBack
Action: TypeAlias = Annotated[
    GameAction | SeatingAction | Begin | Rematch | SetTimer | AddRandomness, IfUnknown(UnknownAction)
]
_WITH_SEAT: dict[type, type[state.Ready | state.Defer | events.LayDown | events.Pass]] = {
    Pass: events.Pass,
    Ready: state.Ready,
    LayDown: events.LayDown,
    Defer: state.Defer,
}
_WITHOUT_SEAT = {seated: sent for sent, seated in _WITH_SEAT.items()}


def with_seat(action: GameAction, seat: Seat) -> state.Action:
    if isinstance(action, Play):
        return events.Play(seat, action.tile, action.on, action.end, action.bend)
    return _WITH_SEAT[type(action)](seat)


def without_seat(action: state.Action) -> GameAction:
    if isinstance(action, events.Play):
        return Play(action.tile, action.on, action.end, action.bend)
    sent: GameAction = _WITHOUT_SEAT[type(action)]()
    return sent
