"""What can happen in a match. A match is its rules and a list of these."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, TypeAlias

from core.codec.marks import ALWAYS, LENIENT, Longest, json_object
from core.match.rules import BonusKind
from core.match.seats import AnyTeam, PerSeat, Seat
from core.match.tiles import Hand, Tile


class Bend(StrEnum):
    """A right-angle turn, as seen when looking along the line towards its open end."""

    LEFT = "left"
    RIGHT = "right"


class EarlyEnd(StrEnum):
    TIME_CAP = "time_cap"
    FORFEIT = "forfeit"


@json_object(type="draw")
@dataclass(frozen=True, slots=True)
class Draw:
    tiles: Annotated[tuple[Tile, ...], Longest(3)]


@json_object(type="start")
@dataclass(frozen=True, slots=True)
class Start:
    team: AnyTeam


@json_object(type="deal")
@dataclass(frozen=True, slots=True)
class Deal:
    hands: PerSeat[Hand]


@json_object(type="lay_down")
@dataclass(frozen=True, slots=True)
class LayDown:
    seat: Seat


@json_object(type="play", omit_defaults=True)
@dataclass(frozen=True, slots=True)
class Play:
    seat: Seat
    tile: Tile
    on: int | None = None
    end: Annotated[int | None, range(2), LENIENT] = None
    """Only for the picture: 0 grows from the first tile's higher half, 1 from its lower."""
    bend: Annotated[Bend | None, LENIENT] = None
    """Only for the picture, so another program's use of the name is ignored."""


@json_object(type="pass")
@dataclass(frozen=True, slots=True)
class Pass:
    seat: Seat


@json_object(type="score", omit_defaults=True)
@dataclass(frozen=True, slots=True)
class Score:
    """A real-table game by the pips that count, before any capicúa doubles them."""

    team: AnyTeam | None
    points: int
    capicua: bool = False


@json_object(type="count", omit_defaults=True)
@dataclass(frozen=True, slots=True)
class Count:
    """A real-table game by each hand's pips."""

    pips: Annotated[tuple[int, ...], Longest(4)]
    out: Annotated[Seat | None, ALWAYS] = None
    capicua: bool = False
    blocker: Seat | None = None
    """Who laid a blocked game's last tile, for the rules that ask."""


@json_object(type="bonus")
@dataclass(frozen=True, slots=True)
class Bonus:
    """Announced at a real table, before the game's own result. A dealt game finds its bonuses itself."""

    team: AnyTeam
    kind: BonusKind


@json_object(type="adjust")
@dataclass(frozen=True, slots=True)
class Adjust:
    team: AnyTeam
    points: int


@json_object(type="substitute")
@dataclass(frozen=True, slots=True)
class Substitute:
    """From the next game, this player has the seat."""

    seat: Seat
    name: str


@json_object(type="end")
@dataclass(frozen=True, slots=True)
class End:
    winner: AnyTeam
    reason: EarlyEnd


Move: TypeAlias = Play | Pass
Event: TypeAlias = (
    Draw | Start | Deal | LayDown | Play | Pass | Score | Count | Bonus | Adjust | Substitute | End
)
